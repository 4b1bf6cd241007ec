"""A player's data as JSON, written as it is read."""

import json
import threading
from collections.abc import Iterator
from contextlib import ExitStack
from operator import methodcaller
from tempfile import SpooledTemporaryFile
from typing import IO

from app.platform.database.connection import PATIENCE_SECONDS, Outage, Records
from app.play import deadlines
from app.play.players import store as players
from app.play.players.belonging import Exported
from app.play.players.store import Player
from app.play.visit import Visit
from app.site.account.belongings import BELONGINGS

_LARGEST_IN_MEMORY = 1024 * 1024

# Each holds a connection for as long as it takes, and moves need the others.
_EXPORTS = threading.Semaphore(3)
_encode = json.JSONEncoder(ensure_ascii=False, default=methodcaller("isoformat")).encode


def pieces(records: Records, player: Player | None) -> Iterator[str]:
    yield f'{{"name": {_encode(player.name if player else None)}'
    yield f', "language": {_encode(player.language if player else None)}'
    for export in (belonging.export for belonging in BELONGINGS):
        if isinstance(export, Exported):
            yield f", {_encode(export.key)}: ["
            for number, item in enumerate(export.items(records, player) if player else []):
                yield f"{',' if number else ''}\n{_encode(item)}"
            yield "]"
    yield "}\n"


def download(visit: Visit) -> IO[bytes]:
    """Writes to a file first, so that a slow reader holds no connection, and a fault sends nothing."""
    deadlines.catch_up_player(visit)
    if not _EXPORTS.acquire(timeout=PATIENCE_SECONDS):
        raise Outage("too many downloads are being prepared")
    try:
        with ExitStack() as on_failure:
            file = on_failure.enter_context(SpooledTemporaryFile(_LARGEST_IN_MEMORY))
            with visit.site.database.snapshot() as records:
                for piece in pieces(records, players.find(records, visit.token)):
                    file.write(piece.encode())
            on_failure.pop_all()
    finally:
        _EXPORTS.release()
    return file
