"""Finishes deletions and merges. The players' rows say what is left, so any process can take one up."""

import time
from collections.abc import Callable
from contextlib import suppress

from sqlmodel import col, select

from app.platform.database import batches, traces
from app.platform.database.connection import Database, Outage, Records
from app.play.players import store as players
from app.play.players.handover import Merge
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.play.visit import Visit
from app.site.account import erasing, merging

_REQUEST_SECONDS = 3
_TRIES_AT_THE_LOG = 3

# Without the order, SQLite would read every player.
_LEAVING = select(PlayerRow).where(col(PlayerRow.left_at).is_not(None)).order_by(col(PlayerRow.left_at))


def finish_or_defer(visit: Visit, player_id: str) -> None:
    """Finishes a deletion or a merge, or leaves the rest of a long one to the caretaker."""
    deadline = time.monotonic() + _REQUEST_SECONDS
    with suppress(Outage):  # The start has been committed, so the caretaker can finish it.
        if finish(visit.site.database, player_id, lambda: time.monotonic() > deadline):
            return
    visit.site.hurry_chores()


def finish(database: Database, player_id: str, should_stop: Callable[[], bool] = lambda: False) -> bool:
    """Carries on a player's deletion or merge. Says whether nothing is left of them."""
    is_gone = batches.in_turns(database, lambda records: step(records, player_id), should_stop)
    return is_gone and any(traces.empty_log(database) for _ in range(_TRIES_AT_THE_LOG))


def finish_all(database: Database, should_stop: Callable[[], bool] = lambda: False) -> None:
    for player_id in unfinished(database):
        finish(database, player_id, should_stop)
    traces.empty_log(database)  # A long read may have prevented this after an earlier deletion.


def unfinished(database: Database) -> list[str]:
    """The ids of the players who are leaving. Merges come first, since a player waits for each."""
    with database.reading() as records:
        return [row.id for row in sorted(records.exec(_LEAVING), key=lambda row: not row.merging_with)]


def step(records: Records, player_id: str) -> bool:
    leaving = records.exec(_LEAVING.filter_by(id=player_id)).first()
    if leaving is None or leaving.left_at is None:
        return True
    locked = players.lock(records, player_id, leaving.merging_with or player_id)
    if player_id not in locked:
        return True
    if leaving.merging_with:
        return merging.step(records, Merge(player_id, leaving.merging_with, leaving.left_at))
    return erasing.step(records, Player.of(locked[player_id]))
