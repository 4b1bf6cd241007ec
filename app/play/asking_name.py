"""Takes the name that play/name.html asks for. Friends would not recognise a generated one."""

from collections.abc import Iterator
from contextlib import contextmanager

from app.platform.database.connection import Records
from app.play.players import store as players
from app.play.players.names import read_name
from app.play.players.store import Player
from app.play.visit import Visit


@contextmanager
def writing_as(visit: Visit, typed_name: str) -> Iterator[tuple[Records, Player]]:
    """Writes as the player, who takes the name that they typed, if any."""
    name = read_name(typed_name) if typed_name.strip() else ""
    with visit.writing_as_player() as (records, player):
        yield records, players.rename(records, player, name) if name else player
