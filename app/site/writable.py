"""Whether a move could be saved now."""

import secrets
from datetime import UTC, datetime

from sqlalchemy import false
from sqlmodel import delete, update

from app.platform.database.connection import Database
from app.play.players.rows import PlayerRow
from app.play.rows import GameRow

# More than a last move writes: a full disk often still has room for a page or two.
_BALLAST = "x" * 128 * 1024


def check_writable(database: Database) -> None:
    """Raises Outage if not. It waits for the locks that a move does and writes to disk, but keeps nothing."""
    probe = PlayerRow(id=secrets.token_hex(), name=_BALLAST, hidden=False, created_at=datetime.now(UTC))
    with database.writing() as records:
        records.exec(update(GameRow).where(false()).values(revision=0))
        records.insert(probe)
        records.exec(delete(PlayerRow).filter_by(id=probe.id))
