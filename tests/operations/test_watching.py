"""What an operator sees of a running site: its metrics and its log."""

import logging
import re
import socket
import sys
from urllib.parse import urlsplit

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families

from app.cli.logs import Formatter
from tests.release.known import SLOW_TO_PROVE_LOST
from tests.servers import running_server, wait_until

ALONE = {"Connection": "close"}  # So that requests spread over the workers.


def total(server, name, **labels):
    url = re.search(r"metrics are at (http://127\.0\.0\.1:\S+)", server.output)[1]
    families = text_string_to_metric_families(httpx.get(url, timeout=60, trust_env=False).text)
    samples = [sample for family in families for sample in family.samples]
    return sum(
        sample.value
        for sample in samples
        if sample.name == f"idle_year_{name}" and labels.items() <= sample.labels.items()
    )


def workers_of(server):
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "--multiprocessing-fork" in child.cmdline()]


def send(server, visitor, address, headers):
    """Gives the open connection."""
    connection = socket.create_connection(("127.0.0.1", urlsplit(server.url).port))
    cookie = f"idle_year={visitor.cookies['idle_year']}"
    connection.sendall(f"POST {address} HTTP/1.1\r\nHost: x\r\nCookie: {cookie}\r\n{headers}".encode())
    return connection


@pytest.mark.thorough
def test_metrics_add_up_every_worker_living_or_dead_and_are_not_on_the_site(sqlite_url, visitor):
    def counted():
        return total(server, "request_seconds_count", route="/how-to-play/{rules}", status="200")

    def ask_ten_times():
        for method in ("GET", "HEAD") * 5:
            visitor.request(method, f"{server.url}/how-to-play/accordion", headers=ALONE)

    with running_server(sqlite_url, workers=2, IDLE_YEAR_METRICS_PORT="0") as server:
        ask_ten_times()
        wait_until(lambda: counted() == 10)
        for worker in (killed := workers_of(server)):
            worker.kill()
        psutil.wait_procs(killed)
        ask_ten_times()
        wait_until(lambda: counted() == 20)
        assert visitor.get(f"{server.url}/metrics").status_code == 404
        wait_until(lambda: total(server, "request_seconds_count", route="other", status="404") == 1)
        wait_until(lambda: re.search(r"^\d{4}-\d\d-\d\dT[\d:.]+Z INFO .* died$", server.output, re.MULTILINE))


def test_a_client_that_hangs_up_leaves_no_search_and_nothing_in_the_log(database_url, visitor):
    settings = {"IDLE_YEAR_METRICS_PORT": "0", "IDLE_YEAR_SEARCH_SECONDS": "60"}
    with running_server(database_url, **settings) as server:
        start = {"rules": "accordion", "cards": SLOW_TO_PROVE_LOST}
        game = visitor.post(f"{server.url}/api/v1/games", json=start).json()
        daily = f"{server.url}/api/v1/daily/accordion"
        assert any(visitor.get(daily, timeout=90).is_success for _ in range(5)), "the solver has loaded"
        quiet = server.output

        half_a_form = "Content-Type: application/x-www-form-urlencoded\r\nContent-Length: 99\r\n\r\nmove="
        for address in ("/play/accordion/1", "/play/accordion/1/hint", "/api/v1/games"):
            send(server, visitor, address, half_a_form).close()
        send(server, visitor, f"/api/v1/games/{game['id']}/review", "\r\n").close()

        wait_until(lambda: total(server, "request_seconds_count", method="POST") == 5)
        assert total(server, "request_seconds_count", route="/api/v1/games/{id}/review", status="499")
        wait_until(lambda: total(server, "search_seconds_count", outcome="dropped") == 1)
        assert visitor.look(server, game)["aid"] == "none"
        assert server.output == quiet


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("postgresql://site:{}@db.example/games", "s3/c:r@t"),
        ("postgresql://db.example/games?password={}&sslmode=require", "s3cret"),
        ("host=db.example password={} dbname=games", "'s3 cret'"),
        ("KeyError('{}') in games", "sfd44tqTh8Wu7_NDL8TUdEYTMac9ABiOwRdb4kFQpu0"),
        ("/clubs/join/{} of games", "c7664e4e8450e5b4dc56144ece1aeab2"),
    ],
)
def test_a_secret_that_an_exception_quotes_is_kept_out_of_the_log(text, secret):
    try:
        raise ValueError(text.format(secret))
    except ValueError:
        record = logging.LogRecord("app", logging.ERROR, "", 0, "It failed.", (), sys.exc_info())
    record.created = 86_400
    logged = Formatter().format(record)
    assert logged.startswith("1970-01-02T00:00:00.000Z ERROR [")
    assert logged.endswith(text.format("[hidden]"))
