"""What pages' templates are given, and the kinds of answer that pages give."""

from bisect import bisect_left

import segno
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from app.platform.web.assets import CARD_MASKS, asset, icon, run_module
from app.platform.web.languages import LANGUAGES
from app.platform.web.words import VOCABULARY, drawn, spoken


def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff"))


VOCABULARY.globals |= {
    "CARD_MASKS": CARD_MASKS,
    "LANGUAGES": LANGUAGES,
    "asset": asset,
    "icon": icon,
    "least_room": lambda needed, sizes: sizes[bisect_left(sizes, needed)],
    "qr_code": _qr_code,
    "run_module": run_module,
    "spoken_voice": spoken,
}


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
    return drawn().templates.get_template(template).render(request=request, **values)


def redirect(request: Request, address: str) -> Response:
    if is_htmx(request):
        return Response(headers={"HX-Redirect": address})
    return RedirectResponse(address, 303)
