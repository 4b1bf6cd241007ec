"""A player's name and data."""

import threading
import time
from contextlib import ExitStack, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from app.store import chores, erasing, export, players
from app.store.database import PATIENCE_SECONDS, Outage
from app.store.names import read_name
from app.store.players import Player
from app.web.visit import Visit

_LARGEST_IN_MEMORY = 1024 * 1024
_CHORE_SECONDS = 3

# Each holds a connection for as long as it takes, and moves need the others.
_EXPORTS = threading.Semaphore(3)


def rename(visit: Visit, text: str) -> Player:
    name = read_name(text)
    with visit.writing_as_player() as (records, player):
        return players.rename(records, player, name)


def download(visit: Visit) -> IO[bytes]:
    """Written in full first, so that a slow reader holds no connection and a fault cuts nothing short."""
    if not _EXPORTS.acquire(timeout=PATIENCE_SECONDS):
        raise Outage("too many downloads are being prepared")
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(SpooledTemporaryFile(_LARGEST_IN_MEMORY))
            with visit.site.database.snapshot() as records:
                for piece in export.pieces(records, players.find(records, visit.token)):
                    file.write(piece.encode())
            on_failure.pop_all()
    finally:
        _EXPORTS.release()
    return file


def erase(visit: Visit) -> bool:
    """Says whether there was a player to delete."""
    with visit.writing() as (records, player):
        if not player:
            return False
        erasing.begin(records, player, visit.now)
    visit.set_cookie(None)
    see_off(visit, player.id)
    return True


def see_off(visit: Visit, player_id: str) -> None:
    """Finishes a deletion or a merge, or leaves the rest of a long one to the caretaker."""
    deadline = time.monotonic() + _CHORE_SECONDS
    with suppress(Outage):  # What was asked for has been committed, and will be seen through.
        if chores.finish(visit.site.database, player_id, lambda: time.monotonic() > deadline):
            return
    visit.site.caretaker.wake()
