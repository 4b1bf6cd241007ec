"""What pages' templates are given, and the kinds of answer that pages give."""

from bisect import bisect_left
from collections.abc import Hashable
from functools import lru_cache

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from app.platform.web import figures
from app.platform.web.assets import CARD_MASKS, asset, icon, run_module
from app.platform.web.words import DRAWN, SPOKEN

_templates = DRAWN.templates


@lru_cache(maxsize=1024)
def _cached_part(template: str, **context: Hashable) -> Markup:
    """Renders a template once for each context: for a part that every move shows, but that seldom differs."""
    return Markup(_templates.get_template(template).render(context))


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff"))


_templates.globals |= {
    "asset": asset,
    "cached_part": _cached_part,
    "icon": icon,
    "least_room": lambda needed, sizes: sizes[bisect_left(sizes, needed)],
    "qr_code": _qr_code,
    "run_module": run_module,
    "CARD_MASKS": CARD_MASKS,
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


def is_from_own_page(request: Request) -> bool:
    """Whether a link or a form on one of our pages led here. A page that reloads itself does not count."""
    source = request.headers.get("referer", "")
    is_reload = request.method == "GET" and source == str(request.url)
    return source.startswith(str(request.base_url)) and not is_reload


def render(request: Request, template: str, **values: object) -> str:
    return _templates.get_template(template).render(request=request, **values)


def redirect(request: Request, address: str) -> Response:
    if is_htmx(request):
        return Response(headers={"HX-Redirect": address})
    return RedirectResponse(address, 303)
