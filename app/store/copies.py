"""Copies of a whole site's data, each as it stood at one moment."""

import os
import tempfile
from pathlib import Path

from sqlmodel import delete, select

from app.store import schema
from app.store.database import Database
from app.store.location import BadDatabase
from app.store.rows import whole_schema
from app.store.rows.boards import DailyRow
from app.store.rows.players import PlayerRow

_ROWS_AT_A_TIME = 5000


def back_up(database: Database, destination: Path) -> None:
    """The file appears whole or not at all, never replaces another, and is for its owner's eyes only."""
    if database.file is None:
        raise BadDatabase(f"{database.place} is on PostgreSQL. Back it up with pg_dump.")
    schema.format_in_use(database)
    try:
        if destination.exists():
            raise BadDatabase(f"{destination} already exists, and was left alone. Name a new file.")
        destination.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=destination.parent, prefix=".backup-") as folder:
            partial = Path(folder, "partial.db")
            partial.touch(0o600)
            with database.reading() as records:
                records.core.exec_driver_sql("VACUUM INTO ?", (str(partial),))
            with partial.open("rb+") as file:
                os.fsync(file)
            partial.rename(destination)
    except OSError as error:
        raise BadDatabase(f"Cannot write {destination}: {error.strerror}.") from error


def copy_all(source: Database, target: Database) -> dict[str, int]:
    """Fills a database that has no players, in one transaction. Gives the number of rows in each table."""
    schema.require_current(source)
    schema.migrate(target)
    counts = dict.fromkeys(whole_schema().tables, 0)
    with source.snapshot() as reader, target.writing() as writer:
        if writer.exec(select(PlayerRow.id).limit(1)).first():
            raise BadDatabase(f"{target.place} already has players, so it was left alone. Name an empty one.")
        writer.exec(delete(DailyRow))  # A mere visit to the new site leaves these.
        for table in whole_schema().sorted_tables:
            rows = reader.core.execute(table.select().execution_options(yield_per=_ROWS_AT_A_TIME))
            for batch in rows.partitions():
                writer.core.execute(table.insert(), [row._asdict() for row in batch])
                counts[table.name] += len(batch)
    return counts
