"""The solver's help. A search runs outside any transaction, and counts as aid only once it has an answer."""

from functools import partial

from app.analysis import hints, review
from app.analysis.hints import Hint
from app.analysis.review import Chances, Review
from app.analysis.solver import Solution, solve
from app.game import Deal, Game
from app.store import attempts
from app.store.attempts import Attempt
from app.web.actions import games
from app.web.searches import Search
from app.web.visit import Visit


def hint(visit: Visit, attempt: Attempt) -> Hint:
    game, seconds = attempt.game, visit.site.settings.search_seconds
    search = visit.search(("hint", game, attempt.plan), lambda _: hints.hint(game, attempt.plan, seconds))
    found = visit.answer(search)
    with visit.writing_as_player() as (connection, player):
        stored = attempt if attempt.id else games.latest_or_begun(visit, connection, player, game.deal)
        attempts.note_help(connection, player, game.deal)
        attempts.keep_plan(connection, stored, found.plan)
    return found


def chances(visit: Visit, game: Game) -> Chances:
    seconds = visit.site.settings.search_seconds
    found = visit.answer(visit.search(("chances", game), lambda _: review.chances(game, seconds)))
    accept_help(visit, game.deal)
    return found


def finished_review(visit: Visit, game: Game) -> Review:
    found = visit.answer(review_search(visit, game))
    accept_help(visit, game.deal)
    return found


def review_search(visit: Visit, game: Game) -> Search[Review]:
    """Only for a player who has accepted help with these cards, or is about to."""
    work = partial(review.review, game, visit.site.settings.search_seconds)
    return visit.search(("review", game.deal, game.moves), work)


def best_possible(visit: Visit, deal: Deal, patience: float) -> Solution | None:
    """Its score may be told after a game without counting as aid; its moves may not."""
    seconds = visit.site.settings.search_seconds
    search = visit.search(("best", deal), lambda _: solve(Game(deal).position, seconds))
    return visit.site.searches.answer(search, patience)


def accept_help(visit: Visit, deal: Deal) -> None:
    with visit.writing_as_player() as (connection, player):
        attempts.note_help(connection, player, deal)


def accept_review(visit: Visit, deal: Deal) -> Attempt:
    """The attempt to review, which is stored now if it has had no move."""
    with visit.writing_as_player() as (connection, player):
        attempts.note_help(connection, player, deal)
        return games.latest_or_begun(visit, connection, player, deal)
