"""The coach's help. A search runs outside any transaction, and counts as aid only once it has an answer."""

from dataclasses import replace
from functools import partial
from typing import TypeVar

from app.engine.coaching import hints, review
from app.engine.coaching.analysis import Analysis, analyse
from app.engine.coaching.hints import Hint
from app.engine.coaching.review import Chances, Review
from app.engine.game import Game
from app.engine.position import Line
from app.engine.solving.solver import Solution
from app.platform.searches.answers import Search
from app.play import actions as game_actions
from app.play import aid, strict
from app.play import store as game_store
from app.play.players.presses import Repeated
from app.play.saved_game import SavedGame
from app.play.visit import Visit

T = TypeVar("T")

_KEEP_SECONDS = 1800  # For answers that the analysis board comes back to at each step.
_KEEP_HINT_SECONDS = 120


def hint(visit: Visit, game: SavedGame, *, peek: bool) -> Hint:
    find = partial(hints.hint, game, game.plan, visit.site.settings.search_seconds, peek=peek)
    # A game with moves may be following its own earlier hints, so its answer is not shared.
    key = ("hint", game.deal, game.moves, game.id if game.moves else "", game.strategy, peek)
    found = visit.answer(Search(key, find, _KEEP_HINT_SECONDS))
    if not game.outcome.is_over:  # After the end, a hint tells nothing new.
        note_help(visit, game, found.plan if found.solution else None)
    return found


def chances(visit: Visit, game: SavedGame) -> Chances:
    find = partial(review.chances, game, visit.site.settings.search_seconds)
    return (
        find() if game.outcome.won else as_help(visit, game, Search(("chances", game.deal, game.moves), find))
    )


def as_help(visit: Visit, game: SavedGame, search: Search[T]) -> T:
    found = visit.answer(search)
    note_help(visit, game)
    return found


def note_help(visit: Visit, game: SavedGame, plan: Line | None = None) -> None:
    """Marks the game, and saves it if it is new. A press that is sent again still gets its answer."""
    try:
        with game_actions.changing(visit, game) as (records, player, stored):
            strict.require_coach_is_open(records, player, game.deal, visit.now)
            aid.note_help(records, player, game.deal, stored.id)
            if plan is not None:
                game_store.save(records, stored, replace(stored, plan=plan), visit.now)
    except Repeated:
        visit.press = ""  # To mark a game twice does no harm, and no answer may go unmarked.
        note_help(visit, game, plan)


# Whoever calls one of the next three functions must record the help.


def review_search(visit: Visit, game: Game) -> Search[Review]:
    work = partial(review.review, game, visit.site.settings.search_seconds)
    return Search(("review", game.deal, game.moves, game.strategy, game.past_strategies), work, _KEEP_SECONDS)


def analysis_search(game: Game) -> Search[Analysis | None]:
    key = ("analysis", game.deal, game.moves, game.strategy)
    return Search(key, partial(analyse, game), _KEEP_SECONDS)


def best_line(visit: Visit, game: Game) -> Solution | None:
    """It begins with the move that a hint would give. None once the game is over."""
    work = partial(hints.hint, game, (), visit.site.settings.search_seconds)
    return visit.answer(Search(("best line", game.deal, game.moves, game.strategy), work)).solution
