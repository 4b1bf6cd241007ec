"""What pages' templates are given, and the kinds of answer that pages give."""

from bisect import bisect_left
from collections.abc import Callable, Hashable
from functools import cache, lru_cache

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response

from app.engine.coaching.grades import offers_grades
from app.engine.game import Game
from app.engine.purpose import Kind
from app.features.coach.grades import has_grade
from app.features.learn.lessons import lesson_after, sweeper_of
from app.games.accordion.course import ENDING
from app.games.accordion.endgames import RUNGS
from app.games.rule_sets import RULE_SETS, classic_rule_sets, rule_sets_of
from app.platform.web import figures
from app.platform.web.assets import asset, icon, modules
from app.platform.web.words import DRAWN, SPOKEN
from app.play import addresses
from app.play.aid import Aid

_templates = DRAWN.templates


@lru_cache(maxsize=1024)
def _cached_part(template: str, **context: Hashable) -> Markup:
    """For a part that every move shows but that seldom differs."""
    return Markup(_templates.get_template(template).render(context))


def _for_purpose(part: str, game: Game, *arguments: object) -> Markup:
    return _macro_for(part, game.purpose.kind)(game, *arguments).strip()


@cache
def _macro_for(part: str, kind: Kind) -> Callable[..., Markup]:
    """What templates/purposes/ has for this purpose, or else for free play."""
    own, usual = (_templates.get_template(f"play/purposes/{name}.html").module for name in (kind, "free"))
    macro: Callable[..., Markup] = getattr(own, part, None) or getattr(usual, part)
    return macro


def _offers_grades_at(address: str) -> bool:
    rules = RULE_SETS.get(address.removeprefix("/new/"))
    return rules is not None and offers_grades(rules)


_templates.globals |= {
    "addresses": addresses,
    "asset": asset,
    "cached_part": _cached_part,
    "classic_rule_sets": classic_rule_sets,
    "for_purpose": _for_purpose,
    "has_grade": has_grade,
    "icon": icon,
    "offers_grades_at": _offers_grades_at,
    "least_room": lambda needed, sizes: sizes[bisect_left(sizes, needed)],
    "lesson_after": lesson_after,
    "lesson_sweeper": sweeper_of,
    "modules": modules,
    "rule_sets_of": rule_sets_of,
    "Aid": Aid,
    "ENDING": ENDING,
    "RUNGS": RUNGS,
    "RULE_SETS": RULE_SETS,
    "SPOKEN": SPOKEN,
}
_templates.filters |= {
    "aid_words": figures.aid_words,
    "clock": figures.clock,
    "day_words": figures.day_words,
    "ordinal": figures.ordinal,
}


def is_htmx(request: Request) -> bool:
    return "hx-request" in request.headers


def page(request: Request, template: str, status: int = 200, **context: object) -> HTMLResponse:
    return HTMLResponse(_templates.get_template(template).render(request=request, **context), status)


def redirect(request: Request, address: str) -> Response:
    if is_htmx(request):
        return Response(headers={"HX-Redirect": address})
    return RedirectResponse(address, 303)
