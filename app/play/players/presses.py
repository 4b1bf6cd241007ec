"""A press is one thing done at the table. The page gives each a random secret, and repeats it in a retry."""

from datetime import datetime, timedelta

from sqlmodel import select

from app.platform.database.connection import Records
from app.play.players import store
from app.play.players.rows import PlayerRow
from app.play.rows import GameRow

_CLAIM_TIME = timedelta(hours=1)


def mark_of(secret: str) -> str:
    """What is stored of a press. It has the form of an id, and does not give the secret away."""
    return store.hashed(secret)[:16] if secret else ""


def claim(records: Records, press: str, now: datetime) -> str | None:
    """A cookie's token for the new player whose game this press began, while that game stands there."""
    owner = select(GameRow.player_id).filter_by(id=press, last_press=press, revision=1, superseded=False)
    is_new = PlayerRow.created_at > now - _CLAIM_TIME
    row = records.exec(select(PlayerRow).where(PlayerRow.id == owner.scalar_subquery(), is_new)).first()
    locked = store.lock(records, row.id).get(row.id) if row else None
    player = store.present(locked) if locked else None
    return store.add_device(records, player) if player else None
