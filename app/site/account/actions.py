"""A player's name and data."""

import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from tempfile import SpooledTemporaryFile
from typing import IO

from app.engine.errors import NotFound
from app.platform.database.connection import PATIENCE_SECONDS, Outage, Records
from app.play.players import store as players
from app.play.players.names import read_name
from app.play.players.store import Player
from app.play.visit import Visit
from app.site.account import chores, erasing, export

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


@contextmanager
def writing_for(visit: Visit, player_id: str) -> Iterator[tuple[Records, Player, str]]:
    """Acts only for the player whose page the form was on, and gives their token too.

    By a second tap, or in an old tab, the browser may be playing as someone else.
    """
    with visit.writing() as (records, player):
        if not (player and visit.token) or player_id not in ("", player.id):
            raise NotFound("This browser no longer plays as that player, so nothing was changed.")
        yield records, player, visit.token


def erase(visit: Visit, player_id: str) -> None:
    with writing_for(visit, player_id) as (records, player, _):
        theirs = players.tokens_of(records, player, visit.tokens)
        erasing.begin(records, player, visit.now)
    visit.drop_tokens(theirs)
    see_off(visit, player.id)


def see_off(visit: Visit, player_id: str) -> None:
    """Finishes a deletion or a merge, or leaves the rest of a long one to the caretaker."""
    deadline = time.monotonic() + _CHORE_SECONDS
    with suppress(Outage):  # What was asked for has been committed, and will be seen through.
        if chores.finish(visit.site.database, player_id, lambda: time.monotonic() > deadline):
            return
    visit.site.caretaker.wake()
