"""Keeping the mistakes of a review that a player has seen."""

from collections.abc import Sequence
from contextlib import suppress

from app.engine.coaching.mistakes import Mistake
from app.engine.game import Game
from app.features.practice import store
from app.platform.database.connection import Outage
from app.platform.rates import TooFast
from app.play.visit import Visit


def keep_mistakes(visit: Visit, game_id: str, reviewed: Game, mistakes: Sequence[Mistake]) -> None:
    """Saves the mistakes for practice, if the game has reached its end."""
    with visit.site.database.reading() as records:
        is_new = any(store.unkept(records, game_id, reviewed, mistakes))
    if is_new:
        # An outage need not keep the player from their review.
        with suppress(Outage, TooFast), visit.writing() as (records, _):
            for row in store.unkept(records, game_id, reviewed, mistakes):
                records.insert(row)
