"""What pages' templates are given, and the kinds of answer that pages give."""

from bisect import bisect_left
from collections.abc import Hashable
from functools import lru_cache

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.platform.web import figures
from app.platform.web.assets import asset, icon, modules
from app.platform.web.words import DRAWN, SPOKEN

_templates = DRAWN.templates


@lru_cache(maxsize=1024)
def _cached_part(template: str, **context: Hashable) -> Markup:
    """Renders a template once for each context: for a part that every move shows, but that seldom differs."""
    return Markup(_templates.get_template(template).render(context))


_templates.globals |= {
    "asset": asset,
    "cached_part": _cached_part,
    "icon": icon,
    "least_room": lambda needed, sizes: sizes[bisect_left(sizes, needed)],
    "modules": modules,
    "SPOKEN": SPOKEN,
}
_templates.filters |= {"clock": figures.clock, "day_words": figures.day_words}


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def is_page_load(request: Request) -> bool:
    """Whether a browser is fetching a whole page to show."""
    return (
        request.method == "GET" and "text/html" in request.headers.get("accept", "") and not is_htmx(request)
    )


def page(request: Request, template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(request=request, **context), status)


def redirect(request: Request, address: str) -> Response:
    if is_htmx(request):
        return Response(headers={"HX-Redirect": address})
    return RedirectResponse(address, 303)
