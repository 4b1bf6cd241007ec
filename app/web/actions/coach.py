"""The solver's help. A search runs outside any transaction, and counts as aid only once it has an answer."""

from functools import partial

from app.analysis import hints, review
from app.analysis.hints import Hint
from app.analysis.review import Chances, Review
from app.analysis.solver import Solution, solve
from app.game import Deal, Game
from app.store import attempts
from app.store.attempts import Attempt
from app.store.finishes import Finish
from app.store.tables import Aid
from app.web.actions import games
from app.web.searches import Search
from app.web.visit import Visit

# For answers that a page comes back to.
_KEEP_SECONDS = 300


def is_answered_by_the_table(question: str, game: Game) -> bool:
    """Such a question needs no search, and so is no aid."""
    return (question == "hint" and game.status != "playing") or (
        question == "chances" and game.status == "won"
    )


def hint(visit: Visit, attempt: Attempt) -> Hint:
    game, seconds = attempt.game, visit.site.settings.search_seconds
    if is_answered_by_the_table("hint", game):
        return Hint(
            "winnable" if game.status == "won" else "lost", None, game.position.score, True, game.moves
        )
    search = visit.search(("hint", game, attempt.plan), lambda _: hints.hint(game, attempt.plan, seconds))
    found = visit.answer(search)
    with visit.writing_as_player() as (connection, player):
        stored = attempt if attempt.id else games.latest_or_begun(visit, connection, player, game.deal)
        attempts.note_help(connection, player, game.deal)
        attempts.keep_plan(connection, stored, found.plan)
    return found


def chances(visit: Visit, game: Game) -> Chances:
    if is_answered_by_the_table("chances", game):
        return Chances("winnable", len(game.moves), proved=True)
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
    return visit.search(("review", game.deal, game.moves), work, _KEEP_SECONDS)


def best_possible(visit: Visit, deal: Deal, patience: float) -> Solution | None:
    """Its score may be told after a game without counting as aid; its moves may not."""
    seconds = visit.site.settings.search_seconds
    search = visit.search(("best", deal), lambda _: solve(Game(deal).position, seconds), _KEEP_SECONDS)
    return visit.site.searches.answer(search, patience)


def accept_help(visit: Visit, deal: Deal) -> None:
    with visit.writing_as_player() as (connection, player):
        attempts.note_help(connection, player, deal)


def may_watch(visit: Visit, finish: Finish) -> bool:
    """Someone else's replay is help, which must be accepted first."""
    with visit.reading() as (connection, player):
        is_own = player is not None and player.id == finish.player_id
        return is_own or attempts.aid_at_start(connection, player, finish.game.deal) == Aid.SOLVER


def accept_review(visit: Visit, deal: Deal) -> Attempt:
    """The attempt to review, which is stored now if it has had no move."""
    with visit.writing_as_player() as (connection, player):
        attempts.note_help(connection, player, deal)
        return games.latest_or_begun(visit, connection, player, deal)
