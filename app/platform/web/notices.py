"""News of something just done: left by the route that did it, and shown once by the page that follows.

It travels in a cookie. In the address it would come again with Reload or Back, and any link could claim it.
"""

from starlette.requests import Request
from starlette.responses import Response

from app.platform.web import rendering

_COOKIE = "idle_year_notice"
_SECONDS = 30


def leave(request: Request, word: str, address: str) -> Response:
    """Redirects to `address`, whose page shows the notice named `word`. An empty word leaves no notice."""
    response = rendering.redirect(request, address)
    if word:
        response.set_cookie(_COOKIE, word, _SECONDS, secure=request.url.scheme == "https", httponly=True)
    return response


def waiting(request: Request) -> str:
    return request.cookies.get(_COOKIE, "")


def spend(request: Request, response: Response) -> Response:
    if waiting(request):
        response.delete_cookie(_COOKIE, secure=request.url.scheme == "https", httponly=True)
    return response
