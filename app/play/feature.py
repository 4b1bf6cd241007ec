"""What a feature brings to the site. Each makes one in its feature.py, and `app.site.features` finds them."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from fastapi import APIRouter, Request, Response

from app.engine.game import Deal
from app.engine.reason import Reason
from app.play import hooks, purposes
from app.play.players.belonging import Belonging
from app.play.purposes import Terms
from app.play.running_site import Chore
from app.play.table_view import Button, TablePage
from app.play.visit import Visit

# On a game's result, "score" is the place above the buttons, and "result" the place below them.
SharedPage = Literal[
    "html attributes",
    "every page",
    "home news",
    "home",
    "my page",
    "listed game",
    "friends",
    "puzzles",
    "score",
    "result",
]


class Part(NamedTuple):
    """A feature's part of a page that several share."""

    page: SharedPage
    template: str
    # Takes the visit, and any finish or game that is shown. Gives the template's values, or None to hide it.
    read: Callable[..., Mapping[str, object] | None]
    order: int = 50  # Lower comes first.


@dataclass(frozen=True)
class Feature:
    pages: Sequence[APIRouter] = ()
    api: Sequence[APIRouter] = ()
    parts: Sequence[Part] = ()
    buttons: Mapping[str, Button] = field(default_factory=dict)  # Of the table, posted to /table/<name>.
    tables: Mapping[str, TablePage] = field(default_factory=dict)  # Pages that are the table, by their paths.
    # Addresses that open pages keep asking for. They are tried early, and read their own parameters.
    polls: Mapping[str, Callable[[Request], Awaitable[Response]]] = field(default_factory=dict)
    redirects: Mapping[str, str] = field(default_factory=dict)  # Addresses that only lead to another.
    purposes: Sequence[Terms] = ()
    belongings: Sequence[Belonging] = ()
    chores: Sequence[Chore] = ()
    words: Sequence[str] = ()  # Templates whose macros are the sentences for its Reasons.
    template_globals: Mapping[str, object] = field(default_factory=dict)
    template_filters: Mapping[str, Callable[..., str]] = field(default_factory=dict)

    # Runs before a new game's transaction opens, so it may search.
    before_begin: Callable[[Visit, Deal], None] | None = None
    # What the visitor would lose by help with these cards, if they should be asked first.
    cost_of_help: Callable[[Visit, Deal], Reason | None] | None = None
    on_begin: hooks.OnBegin | None = None
    purpose_of_deal: hooks.PurposeOfDeal | None = None
    on_finish: hooks.OnFinish | None = None
    on_strict_end: hooks.OnStrictEnd | None = None


ADOPTED: list[Feature] = []


def adopt(features: Sequence[Feature]) -> None:
    """Makes the features known to the core. Their hooks run in this order."""
    ADOPTED[:] = features
    purposes.adopt(terms for each in features for terms in each.purposes)
    hooks.ON_BEGIN[:] = [each.on_begin for each in features if each.on_begin]
    hooks.PURPOSE_OF_DEAL[:] = [each.purpose_of_deal for each in features if each.purpose_of_deal]
    hooks.ON_FINISH[:] = [each.on_finish for each in features if each.on_finish]
    hooks.ON_STRICT_END[:] = [each.on_strict_end for each in features if each.on_strict_end]
