"""Middleware that compresses answers. Starlette's can use only zlib, which took a tenth of a move's time."""

import zlib

from isal import isal_zlib
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_SMALLEST_BYTES = 500
_TEXT = ("text/", "application/json", "application/manifest+json", "image/svg+xml")
_WITHOUT_A_WHOLE_BODY = (204, 206, 304)
_AS_GZIP = 16 + zlib.MAX_WBITS


class Compression:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        start, compressor = None, None

        async def send_compressed(message: Message) -> None:
            nonlocal start, compressor
            if message["type"] == "http.response.start" and _is_worth_compressing(message):
                MutableHeaders(scope=message).append("vary", "Accept-Encoding")
                if "gzip" in Headers(scope=scope).get("accept-encoding", ""):
                    # ISA-L is three times as quick. Pages and files are larger, and zlib saves a tenth more.
                    library, level = (zlib, 5) if scope["method"] == "GET" else (isal_zlib, 1)
                    start, compressor = message, library.compressobj(level, wbits=_AS_GZIP)
                    return  # It is sent once the body's new length is known.
            elif compressor:
                is_last = not message.get("more_body")
                body = compressor.compress(message["body"]) + (compressor.flush() if is_last else b"")
                message["body"] = body
                if start:
                    await send(_as_compressed(start, len(body) if is_last else None))
                    start = None
            await send(message)

        return await self.app(scope, receive, send_compressed)


def _is_worth_compressing(start: Message) -> bool:
    headers = dict(start["headers"])
    return (
        headers.get(b"content-type", b"").decode().startswith(_TEXT)
        and int(headers.get(b"content-length", _SMALLEST_BYTES)) >= _SMALLEST_BYTES
        and start["status"] not in _WITHOUT_A_WHOLE_BODY
        and b"content-encoding" not in headers
    )


def _as_compressed(start: Message, length: int | None) -> Message:
    headers = MutableHeaders(scope=start)
    headers.append("content-encoding", "gzip")
    if length is None:
        del headers["content-length"]
    else:
        headers["content-length"] = str(length)
    return start
