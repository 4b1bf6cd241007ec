"""Players, and the cookies by which we know them."""

import hashlib
import secrets
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Self

from sqlmodel import bindparam, delete, select, update

from app.store.database import Records
from app.store.names import generated_name
from app.store.rows import new_id
from app.store.rows.players import DeviceRow, PlayerRow


@dataclass(frozen=True)
class Player:
    id: str
    name: str
    hidden: bool  # From the boards, by an operator.

    @classmethod
    def of(cls, row: PlayerRow) -> Self:
        return cls(row.id, row.name, row.hidden)


_BY_TOKEN = (
    select(PlayerRow.id, PlayerRow.name, PlayerRow.hidden)
    .join(DeviceRow)
    .where(DeviceRow.token_hash == bindparam("token_hash"))
)
_LOCK_BY_TOKEN = _BY_TOKEN.with_for_update(of=PlayerRow)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def find(records: Records, token: str | None, *, lock: bool = False) -> Player | None:
    """Every write to a player's records locks the player first, so that such writes take turns."""
    if token is None:
        return None
    row = records.core.execute(_LOCK_BY_TOKEN if lock else _BY_TOKEN, {"token_hash": hashed(token)}).first()
    return Player(*row) if row else None


def create(records: Records, now: datetime) -> tuple[Player, str]:
    """A new player, and the token for their cookie."""
    player = Player(new_id(), generated_name(), hidden=False)
    records.insert(PlayerRow(**vars(player), created_at=now))
    return player, add_device(records, player)


def add_device(records: Records, player: Player) -> str:
    token = new_token()
    records.insert(DeviceRow(token_hash=hashed(token), player_id=player.id))
    return token


def rename(records: Records, player: Player, name: str) -> Player:
    records.exec(update(PlayerRow).filter_by(id=player.id).values(name=name))
    return replace(player, name=name)


def erase(records: Records, player: Player) -> None:
    """Their games, finishes, board rows and cookies go with them."""
    records.exec(delete(PlayerRow).filter_by(id=player.id))
