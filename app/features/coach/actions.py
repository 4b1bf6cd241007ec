"""The solver's help. A search runs outside any transaction, and counts as aid only once it has an answer."""

from functools import partial
from typing import TypeVar

from app.engine.coaching import hints, review
from app.engine.coaching.analysis import Analysis, analyse
from app.engine.coaching.hints import Hint
from app.engine.coaching.review import Chances, Review
from app.engine.game import Deal, Game
from app.engine.solving.solver import Solution, solve
from app.platform.searches.answers import Search
from app.play import actions as games
from app.play import aid, purposes
from app.play.store import SavedGame, keep_plan
from app.play.visit import Visit

T = TypeVar("T")

_KEEP_SECONDS = 1800  # For answers that the analysis board comes back to at each step.
_KEEP_HINT_SECONDS = 120


def hint(visit: Visit, game: SavedGame, *, peek: bool, agreed: bool) -> Hint:
    purposes.require(game, "coach")
    find = partial(hints.hint, game, game.plan, visit.site.settings.search_seconds, game.strategy, peek=peek)
    if not aid.is_help("hint", game):
        return find()
    if not agreed:
        ask_if_at_stake(visit, game)
    # One search serves all the stages. Once a game has moves, it may have a plan that is its own.
    key = ("hint", game.deal, game.moves, game.id if game.moves else "", game.strategy, peek)
    found = visit.answer(Search(key, find, _KEEP_HINT_SECONDS))
    with visit.writing_as_player() as (records, player):
        saved = game if game.id else games.latest_or_begun(visit, records, player, game.deal, game.purpose)
        aid.note_help(records, player, game.deal, agreed=agreed)
        if found.solution:
            keep_plan(records, saved, found.plan)
    return found


def chances(visit: Visit, game: SavedGame, *, agreed: bool) -> Chances:
    purposes.require(game, "coach")
    find = partial(review.chances, game, visit.site.settings.search_seconds)
    if not aid.is_help("chances", game):
        return find()
    if not agreed:
        ask_if_at_stake(visit, game)
    found = visit.answer(Search(("chances", game.deal, game.moves), find))
    accept_help(visit, game.deal, agreed=agreed)
    return found


def answer_as_help(visit: Visit, deal: Deal, search: Search[T]) -> T:
    """Runs the search and records it as help, for a player who has agreed to that by asking."""
    found = visit.answer(search)
    accept_help(visit, deal, agreed=True)
    return found


# These three are for a player who has accepted help with the cards, or is about to.


def review_search(visit: Visit, game: Game) -> Search[Review]:
    purposes.require(game, "coach")
    work = partial(review.review, game, visit.site.settings.search_seconds, game.strategy)
    return Search(("review", game.deal, game.moves, game.strategy), work, _KEEP_SECONDS)


def analysis_search(game: Game) -> Search[Analysis | None]:
    purposes.require(game, "coach")
    key = ("analysis", game.deal, game.moves, game.strategy)
    return Search(key, partial(analyse, game, game.strategy), _KEEP_SECONDS)


def best_line(visit: Visit, game: Game) -> Solution:
    work = partial(solve, game.position, visit.site.settings.search_seconds)
    return visit.answer(Search(("best line", game.deal, game.moves), work))


def at_stake(visit: Visit, deal: Deal) -> list[Game]:
    with visit.reading() as (records, player):
        return aid.at_stake(records, player, deal)


def ask_if_at_stake(visit: Visit, game: SavedGame) -> None:
    """Asks as recording help would, before any work is done. A table that is not saved yet counts too."""
    found = at_stake(visit, game.deal)
    is_guided = purposes.terms_of(game).guide
    if found or (not game.id and game.aid.is_own_work and not game.outcome.is_over and not is_guided):
        raise aid.NotAgreed(game.deal, found)


def ask_before_showing(visit: Visit, deal: Deal) -> None:
    """Asks before a page gives help with these cards or ends a pause, since opening one records nothing."""
    with visit.reading() as (records, player):
        aid.require_coach_is_open(records, player, deal)
        if aid.brought_to(records, player, deal).is_own_work:
            raise aid.NotAgreed(deal, aid.at_stake(records, player, deal))
    games.ask_if_paused(visit, deal)


def accept_help(visit: Visit, deal: Deal, *, agreed: bool) -> None:
    with visit.writing_as_player() as (records, player):
        aid.note_help(records, player, deal, agreed=agreed)


def accept_review(visit: Visit, game: SavedGame, *, agreed: bool) -> SavedGame:
    """The game to review, which is saved now if it has had no move."""
    purposes.require(game, "coach")
    if not agreed:
        ask_if_at_stake(visit, game)
    with visit.writing_as_player() as (records, player):
        aid.note_help(records, player, game.deal, agreed=agreed)
        return game if game.id else games.latest_or_begun(visit, records, player, game.deal, game.purpose)
