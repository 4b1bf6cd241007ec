"""The terms of each purpose: what its games allow. Routes and templates both read them."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, get_args

from sqlalchemy import BindParameter, bindparam

from app.engine.errors import Refusal
from app.engine.game import Deal, Game
from app.engine.purpose import FREE, Purpose
from app.engine.sentence import Sentence
from app.platform.database.connection import Records
from app.play.notes import Note
from app.play.players.store import Player

Act = Literal["undo", "pause", "restart", "coach"]
_FORBIDDEN: dict[Act, Sentence] = {
    "undo": Sentence("This game is played with no undo."),
    "pause": Sentence("This game is played with no pause."),
    "restart": Sentence("This game is played with no restart."),
    "coach": Sentence("This game is played with no coach."),
}


@dataclass(frozen=True)
class Guide:
    """Leads a player through a game, which therefore counts as played with hints."""

    note: Callable[[Game, Note | None], Note | None]  # Takes the usual note, and gives the one to show.
    hint: Callable[[Game], Note | None]  # In place of the coach's.
    after_step: Callable[[Records, Player, Game], None]  # Inside the step's transaction.


@dataclass(frozen=True)
class Terms:
    kind: str  # As it is stored.
    template: str  # Its words and buttons, where they differ from those of free play.
    page: str = "table/page.html"  # Or a template that extends it.
    is_ranked: bool = False
    is_strict: bool = False  # Only `strict.begin` begins such a game. Another try at its deal is free play.
    forbids: frozenset[Act] = frozenset()
    shows_number: bool = True  # If not, its page is addressed by its id, and nothing there names its deal.
    passes_to_replies: bool = False  # A friend with whom the game is shared plays for the same purpose.
    guide: Guide | None = None
    # Checks that a deal fits a subject. With it, an address may name the purpose, as in ?for=endgame:3.
    fits: Callable[[Deal, str], bool] | None = None


class NotAllowed(Refusal):
    code = "strict"


FREE_PLAY = Terms("free", "play/free.html", is_ranked=True)
TYPED_CARDS = Terms("typed", "play/typed.html")

_TERMS: dict[str, Terms] = {}


def strict_terms(kind: str, template: str) -> Terms:
    """The terms of a strict game once it is unsealed. Its moves stay as they were played."""
    return Terms(kind, template, is_ranked=True, is_strict=True, forbids=frozenset({"undo", "pause"}))


def adopt(brought: Iterable[Terms]) -> None:
    _TERMS.update({terms.kind: terms for terms in (FREE_PLAY, TYPED_CARDS, *brought)})


def terms_of(game: Game) -> Terms:
    terms = _TERMS[game.purpose.kind]
    return _sealed(terms) if game.is_sealed else terms


@cache
def _sealed(terms: Terms) -> Terms:
    return replace(terms, forbids=frozenset(get_args(Act)), shows_number=False)


def for_another_try(purpose: Purpose) -> Purpose:
    return FREE if _TERMS[purpose.kind].is_strict else purpose


def require(game: Game, act: Act) -> Game:
    """Gives the game back, unless its terms forbid that act."""
    if act in terms_of(game).forbids:
        raise NotAllowed(_FORBIDDEN[act])
    return game


def _kinds(name: str, test: Callable[[Terms], object]) -> BindParameter[list[str]]:
    """The purposes that pass a test, for `in_`. They are looked up when the statement runs."""

    def passing() -> list[str]:
        assert _TERMS, "the site has handed down its purposes"
        return [kind for kind, terms in _TERMS.items() if test(terms)]

    return bindparam(name, callable_=passing, expanding=True)


RANKED = _kinds("ranked_purposes", lambda terms: terms.is_ranked)
GUIDED = _kinds("guided_purposes", lambda terms: terms.guide)


def written(game: Game) -> str:
    """How an address names the game's purpose, if it may."""
    return ":".join(game.purpose) if terms_of(game).fits else ""


def read(text: str, deal: Deal) -> Purpose:
    """The purpose that an address names, or free play unless that fits the deal."""
    kind, _, subject = text.partition(":")
    terms = _TERMS.get(kind)
    return Purpose(kind, subject) if terms and terms.fits and terms.fits(deal, subject) else FREE
