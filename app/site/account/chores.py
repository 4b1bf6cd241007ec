"""Finishes deletions and merges. The players' rows say what is left, so any process can take one up."""

import logging
import threading
from collections.abc import Callable

from sqlmodel import col, select

from app.platform.database import batches, traces
from app.platform.database.connection import Database, Outage, Records
from app.play.players import store as players
from app.play.players.handover import Merge
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.site.account import erasing, merging

_ROUND_SECONDS = 60
_TRIES_AT_THE_LOG = 3

# Without the order, SQLite would read every player.
_LEAVING = select(PlayerRow).where(col(PlayerRow.left_at).is_not(None)).order_by(col(PlayerRow.left_at))

_log = logging.getLogger(__name__)


def finish(database: Database, player_id: str, should_stop: Callable[[], bool] = lambda: False) -> bool:
    """Says whether nothing is left of a player who was leaving."""
    is_gone = batches.in_turns(database, lambda records: step(records, player_id), should_stop)
    return is_gone and any(traces.empty_log(database) for _ in range(_TRIES_AT_THE_LOG))


def finish_all(database: Database, should_stop: Callable[[], bool] = lambda: False) -> None:
    for player_id in unfinished(database):
        finish(database, player_id, should_stop)
    traces.empty_log(database)  # A long read may have kept an earlier deletion from it.


def unfinished(database: Database) -> list[str]:
    """Merges come first, since a player waits for each."""
    with database.reading() as records:
        return [row.id for row in sorted(records.exec(_LEAVING), key=lambda row: not row.merging_with)]


def step(records: Records, player_id: str) -> bool:
    leaving = records.core.execute(_LEAVING.filter_by(id=player_id)).first()
    if leaving is None:
        return True
    locked = players.lock(records, player_id, leaving.merging_with or player_id)
    if player_id not in locked:
        return True
    if leaving.merging_with:
        return merging.step(records, Merge(player_id, leaving.merging_with, leaving.left_at))
    return erasing.step(records, Player.of(locked[player_id]))


class Caretaker:
    """A thread for what a request had no time to finish, and for what a server that died left behind."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._has_news, self._is_closing = threading.Event(), threading.Event()
        self._thread = threading.Thread(target=self._make_rounds, name="caretaker", daemon=True)

    def start(self) -> None:
        self._thread.start()

    def wake(self) -> None:
        self._has_news.set()

    def close(self) -> None:
        self._is_closing.set()
        self.wake()
        if self._thread.is_alive():
            self._thread.join()

    def _make_rounds(self) -> None:
        while not self._is_closing.is_set():
            try:
                # News cuts a round short, so that a merge need not wait for a long deletion.
                finish_all(self._database, self._has_news.is_set)
            except Outage:
                pass  # It has been logged, and the next round tries again.
            except Exception:
                _log.exception("A deletion or a merge could not be finished.")
            self._has_news.wait(_ROUND_SECONDS)
            self._has_news.clear()
