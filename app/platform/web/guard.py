"""Middleware that checks every request, and adds the headers that every answer carries."""

import re
from time import perf_counter
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from app.engine.sentence import Sentence
from app.platform.metrics import count_request
from app.platform.web.errors import error_response

LARGEST_BODY = 16 * 1024
LONGEST_ADDRESS = 8 * 1024
_LONGEST_HOST = 260
_SECURE_PAGE = re.compile(r"https://(?P<host>[^/]+)")

_POLICY = "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
_SECURITY_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"x-frame-options", b"DENY"),
    (b"cross-origin-opener-policy", b"same-origin"),
    (b"permissions-policy", b"camera=(), geolocation=(), microphone=()"),
]
_OUR_MARK = (b"idle-year", b"1")  # By this the scripts tell our answers from a proxy's.
_TOO_LARGE = Sentence("That request is too large. The limit is %(most)s KB.", most=LARGEST_BODY // 1024)
_TOO_LONG = Sentence("That address is too long. The limit is %(most)s KB.", most=LONGEST_ADDRESS // 1024)
_CROSS_SITE = Sentence("That request came from another site, so nothing was changed.")


class Guard:
    def __init__(self, app: ASGIApp, *, has_metrics: bool) -> None:
        self.app, self.has_metrics = app, has_metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        if scope["method"] == "HEAD":  # The server, which keeps its own scope, drops the body.
            scope = {**scope, "method": "GET"}
        started, status = perf_counter(), 500

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                _add_headers(MutableHeaders(scope=message), scope["scheme"])
            await send(message)

        refusal = _refusal(scope)
        answer = error_response(Request(scope), refusal) if refusal else self.app
        try:
            return await answer(scope, _within_limit(receive), send_with_headers)
        except ClientDisconnect:  # No fault of ours, so nothing for the log.
            return None
        finally:
            if self.has_metrics:
                route = getattr(scope.get("route"), "path", "other")
                count_request(scope["method"], route, status, perf_counter() - started)


class BehindProxies:
    """Uvicorn's handling of X-Forwarded-For and -Proto, with X-Forwarded-Host added."""

    def __init__(self, app: ASGIApp, trusted_proxies: str) -> None:
        self.proxied = ProxyHeadersMiddleware(app, trusted_proxies)  # type: ignore[arg-type]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("client") and scope["client"][0] in self.proxied.trusted_hosts:
            headers = MutableHeaders(scope=scope)
            # If the proxy sets no headers, take the scheme and host from the page that sent the request.
            page = _SECURE_PAGE.match(headers.get("origin") or headers.get("referer", ""))
            if page and headers.get("sec-fetch-site") == "same-origin":
                headers.setdefault("x-forwarded-proto", "https")
                headers.setdefault("x-forwarded-host", page["host"])
            if hosts := headers.get("x-forwarded-host"):
                headers["host"] = hosts.split(",")[-1].strip()
        await self.proxied(scope, receive, send)  # type: ignore[arg-type]


def _refusal(scope: Scope) -> HTTPException | None:
    headers = Headers(scope=scope)
    if scope["method"] not in ("GET", "OPTIONS") and _is_cross_site(headers):
        return HTTPException(403, _CROSS_SITE)
    if (
        len(scope["raw_path"]) + len(scope["query_string"]) > LONGEST_ADDRESS
        or len(headers.get("host", "")) > _LONGEST_HOST
    ):
        return HTTPException(413, _TOO_LONG)
    length = headers.get("content-length", "")
    return HTTPException(413, _TOO_LARGE) if length.isdecimal() and int(length) > LARGEST_BODY else None


def _is_cross_site(headers: Headers) -> bool:
    """Whether a browser says that another site sent this. Only a browser can be tricked into doing so."""
    if site := headers.get("sec-fetch-site"):
        return site not in ("same-origin", "none")
    try:
        return "origin" in headers and urlsplit(headers["origin"]).netloc != headers.get("host")
    except ValueError:
        return True


def _within_limit(receive: Receive) -> Receive:
    """Refuses a body once it grows too large, as one sent in chunks with no declared length can."""
    received = 0

    async def counted() -> Message:
        nonlocal received
        message = await receive()
        received += len(message.get("body", b""))
        if received > LARGEST_BODY:
            raise HTTPException(413, _TOO_LARGE)
        return message

    return counted


def _add_headers(headers: MutableHeaders, scheme: str) -> None:
    headers.raw.extend(_SECURITY_HEADERS)
    headers.raw.append(_OUR_MARK)
    headers.setdefault("referrer-policy", "same-origin")
    # Otherwise Back shows an old table.
    headers.setdefault("cache-control", "no-store")
    if scheme == "https":
        headers["strict-transport-security"] = "max-age=31536000"
