"""Has the crowd play the cards of games that are waiting for it, outside any transaction.

A player who looks at their rating waits a moment for this. The caretaker does whatever is left.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import ColumnElement
from sqlmodel import col, select, true

from app.engine.coaching.crowd import crowd_scores, par
from app.engine.errors import Busy
from app.engine.game import Deal
from app.features.ratings import ledger
from app.features.ratings.rows import IS_UNCOUNTED, UNCOUNTED_IN_ORDER, RatedGameRow
from app.platform.database import batches
from app.platform.database.connection import Database, Outage
from app.platform.rates import TooFast
from app.platform.searches.answers import Search
from app.play import deadlines
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.rows import GameRow
from app.play.running_site import Site
from app.play.saved_game import SavedGame
from app.play.visit import Visit

_PATIENCE_SECONDS = 1
_KEEP_SECONDS = 60

_Crowd = tuple[tuple[int, ...], int]  # Its scores, and par.

_IS_PRESENT = select(PlayerRow).where(PlayerRow.id == RatedGameRow.player_id, players.IS_PRESENT).exists()
_WAITING = select(RatedGameRow, GameRow).join(GameRow).where(IS_UNCOUNTED, _IS_PRESENT)
_NEXT_TO_COUNT = _WAITING.order_by(*UNCOUNTED_IN_ORDER).limit(1)


def catch_up_player(visit: Visit) -> None:
    """Works out the visitor's rating before it is shown. It is brief, and may leave a game uncounted."""
    deadlines.catch_up_player(visit)
    give_up_at = time.monotonic() + _PATIENCE_SECONDS

    def ask(deal: Deal) -> _Crowd:
        search = Search(("rated crowd", deal), partial(_crowd, deal), _KEEP_SECONDS)
        return visit.answer(search, max(0, give_up_at - time.monotonic()))

    if player := visit.player:
        theirs = col(RatedGameRow.player_id) == player.id
        with suppress(Busy, TooFast, Outage):
            _count(visit.site.database, theirs, ask, lambda: time.monotonic() > give_up_at)


def catch_up_all(site: Site, should_stop: Callable[[], bool]) -> None:
    """The caretaker's chore."""
    if site.answers.is_ready:
        _count(site.database, true(), _crowd, should_stop)


def _count(
    database: Database,
    which: ColumnElement[bool],
    crowd_of: Callable[[Deal], _Crowd],
    should_stop: Callable[[], bool],
) -> None:
    """Scores and counts the waiting games, each player's earliest first."""
    while not should_stop():
        with database.reading() as records:
            found = records.exec(_NEXT_TO_COUNT.where(which)).first()
        if found is None:
            return
        row, game = found
        crowd = crowd_of(SavedGame.of(game).deal) if row.beat is None else None
        with batches.turn(database) as records:
            if players.lock_one(records, row.player_id):
                ledger.count(records, row.game_id, crowd)


def _crowd(deal: Deal) -> _Crowd:
    scores, middle = crowd_scores(deal), par(deal)
    assert scores and middle is not None, "each rated game has a crowd"
    return scores, middle
