"""Copies of a whole site's data, each as it stood at one moment."""

import tempfile
from pathlib import Path

from sqlalchemy import Connection, MetaData, inspect, text

from app.platform.database import driver_errors, exclusive_use, schema, sqlite_files
from app.platform.database.connection import Database, Outage
from app.platform.database.location import BadDatabase

_ROWS_AT_A_TIME = 5000


def back_up(database: Database, destination: Path) -> None:
    """Copies an SQLite database to a new, private file, which appears whole or not at all."""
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
            sqlite_files.sync(partial)
            partial.rename(destination)
        sqlite_files.sync(destination.parent)
    except OSError as error:
        raise BadDatabase(f"Cannot write {destination}: {error.strerror}.") from error
    except Outage as outage:
        if driver_errors.is_failed_write(outage.__cause__):
            raise sqlite_files.DiskFull(destination) from outage
        raise


def copy_all(source: Database, target: Database, metadata: MetaData) -> dict[str, int]:
    """Fills a database that has no players, in one transaction. Gives the number of rows in each table."""
    schema.require_current(source)
    if source.place == target.place:
        raise BadDatabase(f"{target.place} is the site's own database. Name an empty one.")
    schema.format_of(target)
    with exclusive_use.alone(source) as reader:
        if not source.file:  # On SQLite, `alone` already keeps other commands from writing.
            reader.exec_driver_sql(f"LOCK TABLE {', '.join(metadata.tables)} IN SHARE MODE")
        if target.file:
            sqlite_files.create(target.file)
        with exclusive_use.alone(target) as writer:
            if inspect(writer).has_table("players") and writer.scalar(text("SELECT 1 FROM players LIMIT 1")):
                raise BadDatabase(
                    f"{target.place} already has players, so it was left alone. Name an empty one."
                )
            if target.file:
                sqlite_files.make_private(target.file)
            schema.upgrade(writer)
            counts = _copy_rows(reader, writer, metadata)
            writer.commit()
    return counts


def _copy_rows(reader: Connection, writer: Connection, metadata: MetaData) -> dict[str, int]:
    counts = dict.fromkeys(metadata.tables, 0)
    for table in reversed(metadata.sorted_tables):
        writer.execute(table.delete())  # A mere visit to the new site leaves rows, such as the day's deals.
    for table in metadata.sorted_tables:
        rows = reader.execute(table.select().execution_options(yield_per=_ROWS_AT_A_TIME))
        for batch in rows.partitions():
            writer.execute(table.insert(), [row._asdict() for row in batch])
            counts[table.name] += len(batch)
    return counts
