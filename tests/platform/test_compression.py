import httpx
import pytest
from anyio.from_thread import start_blocking_portal
from starlette.responses import Response, StreamingResponse

from app.platform.web.compression import Compression
from tests.site_fixtures import BlockingTransport

TEXT = "The seven of hearts goes onto the seven of spades. " * 40


def ask(answer, method="GET", accepts="gzip, br"):
    with start_blocking_portal() as portal:
        client = httpx.Client(transport=BlockingTransport(Compression(answer), portal, "192.0.2.1"))
        return client.request(method, "http://idle.test", headers={"Accept-Encoding": accepts})


@pytest.mark.parametrize("method", ["GET", "POST"])
def test_text_is_compressed_whole_or_in_chunks(method):
    whole = ask(Response(TEXT, media_type="text/html"), method)
    length = {"Content-Length": str(2 * len(TEXT))}
    chunked = ask(StreamingResponse([TEXT, TEXT], headers=length, media_type="application/json"), method)

    assert (whole.text, chunked.text) == (TEXT, TEXT * 2)
    assert int(whole.headers["content-length"]) < len(TEXT) / 10
    assert int(chunked.headers["content-length"]) < len(TEXT) / 10


def test_a_client_that_takes_no_gzip_gets_plain_text_and_caches_are_told():
    answer = ask(Response(TEXT, media_type="text/html"), accepts="identity")
    assert (answer.headers.get("content-encoding"), answer.headers["vary"]) == (None, "Accept-Encoding")


@pytest.mark.parametrize(
    "answer",
    [
        Response(status_code=204, media_type="application/json"),
        Response("Short.", media_type="text/html"),
        Response(TEXT, media_type="image/png"),
        Response(TEXT, 206, {"Content-Range": f"bytes 0-{len(TEXT) - 1}/9999"}, "text/css"),
        Response(TEXT, headers={"Content-Encoding": "identity"}, media_type="text/css"),
    ],
)
def test_other_answers_pass_unchanged(answer):
    sent = ask(answer)
    assert (sent.content, sent.headers.get("content-encoding") == "gzip") == (answer.body, False)
