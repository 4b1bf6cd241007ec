"""What the coach says of a finished game unasked. It names no card and no move, and so is no aid."""

from contextlib import suppress
from dataclasses import dataclass

from app.engine.coaching.careless import careless_score
from app.engine.coaching.mistakes import review_by_chance
from app.engine.coaching.model_player import practised_at
from app.engine.errors import Busy
from app.engine.game import Game
from app.engine.solving.solver import Solution, solve
from app.features.coach import share_beaten as field
from app.features.practice import studies
from app.features.practice.studies import Found
from app.platform.database.connection import Outage
from app.platform.rates import TooFast
from app.platform.searches.answers import Search
from app.play import finishes
from app.play.store import SavedGame
from app.play.visit import Visit

_KEEP_SECONDS = 300
_PATIENCE_SECONDS = 1
_LATEST_GAMES = 5


@dataclass(frozen=True)
class Findings:
    best: Solution
    careless_score: int
    mistakes: list[Found] | None  # The costliest first. None under rules that have no practised player.


@dataclass(frozen=True)
class Debrief:
    best: Solution  # Its score may be told; its moves may not.
    careless_score: int
    share_beaten: float | None
    habit: str | None


def of(visit: Visit, game: SavedGame) -> Debrief | None:
    """None unless it is known in a moment."""
    try:
        found = visit.answer(_search(visit, game), _PATIENCE_SECONDS)
    except (Busy, TooFast):
        return None
    with visit.site.database.reading() as records:
        share = field.share_beaten(records, game.deal.rules, game.outcome.score) if game.deal.number else None
    if game.finish_id:
        _keep(visit, game.finish_id, found)
    habit = next((mistake.habit for mistake in found.mistakes or () if mistake.habit), None)
    return Debrief(found.best, found.careless_score, share, habit)


def catch_up(visit: Visit) -> None:
    """Studies the latest games whose result nobody stayed to see, as far as the solver has time."""
    with visit.reading() as (records, player):
        latest = studies.latest_finishes(records, player, _LATEST_GAMES) if player else []
        played = [finishes.get(records, finish_id) for finish_id in latest]
        unstudied = [finish for finish in played if studies.is_worth_keeping(records, finish)]
    with suppress(Busy, TooFast):
        for finish in unstudied:
            if practised_at(Game(finish.game.deal)):
                _keep(visit, finish.id, visit.answer(_search(visit, finish.game)))


def _search(visit: Visit, game: Game) -> Search[Findings]:
    seconds = visit.site.settings.search_seconds
    return Search(("debrief", game.deal, game.moves), lambda: _findings(game, seconds), _KEEP_SECONDS)


def _findings(game: Game, seconds: float) -> Findings:
    mistakes = None
    if studied := review_by_chance(game):
        mistakes = [
            Found(m.move, m.strategy, game.coach.habit_of(m.reason), m.before - m.after)
            for m in studied.mistakes
        ]
    return Findings(solve(game.position_after(0), seconds), careless_score(game.deal), mistakes)


def _keep(visit: Visit, finish_id: str, found: Findings) -> None:
    with visit.site.database.reading() as records:
        is_new = studies.is_worth_keeping(records, finishes.get(records, finish_id))
    if is_new and found.mistakes is not None:
        # It can be found again, so an outage need not keep the player from their result.
        with suppress(Outage), visit.writing() as (records, _):
            studies.keep(records, finishes.get(records, finish_id), found.mistakes)
