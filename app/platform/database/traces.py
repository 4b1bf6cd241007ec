"""Removes old copies of a deleted player's row from SQLite's files. SQLite overwrites only the row itself."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import text

from app.platform.database.connection import Database, Records

_PATIENCE_MILLISECONDS = 100  # Short, since moves cannot be saved meanwhile.
_NEIGHBOURS = 200  # On each side.

_PLACE = text("SELECT rowid FROM players WHERE id = :id")
_LIFT_NEIGHBOURS = text(
    """UPDATE players SET rowid = -rowid
    WHERE rowid IN (SELECT rowid FROM players WHERE rowid < :place ORDER BY rowid DESC LIMIT :count)
       OR rowid IN (SELECT rowid FROM players WHERE rowid > :place ORDER BY rowid LIMIT :count)"""
)
_PUT_BACK = text("UPDATE players SET rowid = -rowid WHERE rowid < 0")


@contextmanager
def rewriting_pages_around(records: Records, player_id: str) -> Iterator[None]:
    """Wraps the deletion of a player's row, and then rewrites the file's pages near it.

    When SQLite moves a row to another page, it can leave a copy in the unused part of the first page.
    Moving the neighbouring rows away and back empties those pages, and SQLite overwrites an empty page.
    """
    place = records.core.scalar(_PLACE, {"id": player_id}) if records.dialect == "sqlite" else None
    yield
    if place is not None:
        records.core.execute(_LIFT_NEIGHBOURS, {"place": place, "count": _NEIGHBOURS})
        records.core.execute(_PUT_BACK)


def empty_log(database: Database) -> bool:
    """Empties the -wal file of its old pages. Says whether it could, since a long read prevents it."""
    if not database.file:
        return True
    with database.reading() as records:
        run = records.core.exec_driver_sql
        usual = run("PRAGMA busy_timeout").scalar()
        run(f"PRAGMA busy_timeout={_PATIENCE_MILLISECONDS}").close()
        try:
            return not run("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        finally:
            run(f"PRAGMA busy_timeout={usual}").close()
