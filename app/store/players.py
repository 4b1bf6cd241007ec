"""Players, and the cookies by which we know them."""

import hashlib
import secrets
from dataclasses import dataclass, replace
from datetime import datetime

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from app.store.names import generated_name
from app.store.tables import DEVICES, PLAYERS, new_id


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    hidden: bool  # From the boards, by an operator.


SELECT_PLAYERS = select(PLAYERS.c.id, PLAYERS.c.name, PLAYERS.c.hidden)
_BY_TOKEN = SELECT_PLAYERS.join(DEVICES).where(DEVICES.c.token_hash == bindparam("token_hash"))
_LOCK_BY_TOKEN = _BY_TOKEN.with_for_update(of=PLAYERS)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def find(connection: Connection, token: str | None, *, lock: bool = False) -> Player | None:
    """Every write to a player's records locks the player first, so that such writes take turns."""
    if token is None:
        return None
    row = connection.execute(_LOCK_BY_TOKEN if lock else _BY_TOKEN, {"token_hash": hashed(token)}).first()
    return Player(*row) if row else None


def create(connection: Connection, now: datetime) -> tuple[Player, str]:
    """A new player, and the token for their cookie."""
    player = Player(new_id(), generated_name(), hidden=False)
    connection.execute(insert(PLAYERS), {**vars(player), "created_at": now})
    return player, add_device(connection, player)


def add_device(connection: Connection, player: Player) -> str:
    token = new_token()
    connection.execute(insert(DEVICES), {"token_hash": hashed(token), "player_id": player.id})
    return token


def rename(connection: Connection, player: Player, name: str) -> Player:
    connection.execute(update(PLAYERS).where(PLAYERS.c.id == player.id).values(name=name))
    return replace(player, name=name)


def erase(connection: Connection, player: Player) -> None:
    """Their games, finishes, board rows and cookies go with them."""
    connection.execute(delete(PLAYERS).where(PLAYERS.c.id == player.id))
