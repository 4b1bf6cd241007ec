"""News of something just done, shown once. In the address it would come again with Reload or Back."""

import re

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

_COOKIE = "idle_year_notice"
_SECONDS = 30


def leave(request: Request, word: str, address: str) -> Response:
    """Leads to the page that will show it."""
    response = RedirectResponse(address, 303)
    if re.fullmatch(r"[\w.-]{1,40}", word, re.ASCII):
        is_secure = request.url.scheme == "https"
        response.set_cookie(_COOKIE, word, _SECONDS, secure=is_secure, httponly=True)
    return response


def waiting(request: Request) -> str:
    return request.cookies.get(_COOKIE, "")


def spend(request: Request, response: Response) -> Response:
    if waiting(request):
        response.delete_cookie(_COOKIE, secure=request.url.scheme == "https", httponly=True)
    return response
