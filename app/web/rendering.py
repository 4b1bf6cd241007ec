"""The template environment, and the kinds of answer that pages give."""

from collections.abc import Hashable
from functools import lru_cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.resources import TEMPLATES
from app.rules import aids
from app.rules.cards import RANKS, shown_rank
from app.rules.rule_sets import CLASSIC_RULE_SETS, RULE_SETS
from app.store.tables import Aid
from app.web import addresses
from app.web.assets import asset, icon, modules
from app.web.views import cards, words
from app.web.views.deal_names import names_of


@lru_cache(maxsize=256)
def _cached_part(template: str, **context: Hashable) -> Markup:
    """For a part that every move shows but that seldom differs."""
    return Markup(_environment.get_template(template).render(context))


_environment = Environment(
    loader=FileSystemLoader(TEMPLATES),
    autoescape=True,
    auto_reload=False,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_environment.globals |= {
    "addresses": addresses,
    "aids": aids,
    "asset": asset,
    "cached_part": _cached_part,
    "icon": icon,
    "modules": modules,
    "Aid": Aid,
    "CLASSIC_RULE_SETS": CLASSIC_RULE_SETS,
    "RANKS": RANKS,
    "RULE_SETS": RULE_SETS,
}
_environment.filters |= {
    "aid_words": words.aid_words,
    "card_picture": cards.picture,
    "clock": words.clock,
    "day_words": words.day_words,
    "deal_names": names_of,
    "drawn_suits": cards.with_drawn_suits,
    "move_words": words.move_words,
    "ordinal": words.ordinal,
    "shown_rank": shown_rank,
    "spoken_suits": cards.with_spoken_suits,
}


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def page(request: Request, template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(_environment.get_template(template).render(request=request, **context), status)


def redirect(request: Request, address: str) -> Response:
    if is_htmx(request):
        return Response(headers={"HX-Redirect": address})
    return RedirectResponse(address, 303)
