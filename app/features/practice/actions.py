"""Keeping the mistakes that the coach finds in a player's games."""

from contextlib import suppress

from app.engine.coaching.model_player import practised_at
from app.engine.errors import Busy
from app.engine.game import Game
from app.features.coach import summary
from app.features.practice import reviews
from app.platform.database.connection import Outage
from app.platform.rates import TooFast
from app.play import finishes
from app.play.visit import Visit

_LATEST_GAMES = 5


def keep_mistakes(visit: Visit, finish_id: str, found: summary.Summary) -> None:
    with visit.site.database.reading() as records:
        is_new = reviews.is_worth_keeping(records, finishes.get(records, finish_id))
    if is_new and found.mistakes is not None:
        # They can be found again, so an outage need not keep the player from their result.
        with suppress(Outage, TooFast), visit.writing() as (records, _):
            reviews.keep(records, finishes.get(records, finish_id), found.mistakes)


def catch_up(visit: Visit) -> None:
    """Reviews the latest games whose result nobody stayed to see, as far as the solver has time."""
    with visit.reading() as (records, player):
        latest = reviews.latest_finishes(records, player, _LATEST_GAMES) if player else []
        played = [finishes.get(records, finish_id) for finish_id in latest]
        unreviewed = [finish for finish in played if reviews.is_worth_keeping(records, finish)]
    with suppress(Busy, TooFast):
        for finish in unreviewed:
            if practised_at(Game(finish.game.deal)):
                keep_mistakes(visit, finish.id, visit.answer(summary.search(visit, finish.game)))
