"""Whether a move could be saved now."""

from sqlalchemy import false
from sqlmodel import update

from app.store.database import Database
from app.store.rows.games import GameRow


def check_writable(database: Database) -> None:
    """Raises Outage if not. It waits for the locks that a move does, but changes nothing."""
    with database.writing() as records:
        records.exec(update(GameRow).where(false()).values(revision=0))
