"""Creates the database, or brings it up to this release's format. Touches nothing that is not ours."""

import threading
from contextlib import ExitStack, closing
from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, inspect

from app.engine.errors import quoted
from app.platform.database import driver_errors, exclusive_use, postgres_locks, sqlite_files
from app.platform.database.connection import Database, Outage
from app.platform.database.exclusive_use import InUse, Occupied
from app.platform.database.location import BadDatabase
from app.platform.database.write_lock import WriteLock
from app.resources import MIGRATIONS

# Alembic's usual name would not tell our database from another program's.
VERSION_TABLE = "idle_year_version"

_SMALLEST_PAGE = 512
_FIRST_FORMAT_WITH_SERVER_LOCK = "0015"
_LAST_FORMAT_WITH_DELETED_NAMES = "0015"


def migrate(database: Database) -> bool:
    """Creates or upgrades the database, and says whether it is new. Refuses to upgrade one that is in use.

    Servers that start together take turns, so the first upgrades it and the others find that done.
    """
    found = _migrate_sqlite(database, database.file) if database.file else _migrate_postgres(database)
    return found is None


def _migrate_sqlite(database: Database, file: Path) -> str | None:
    sqlite_files.create(file)
    if not (lock := sqlite_files.lock_of(file)).exists():
        try:
            with closing(database):
                format_of(database)  # Refuses another program's file before we put a lock file beside it.
        except Occupied:
            if not lock.exists():  # If it does now, another server has just begun the upgrade.
                raise
    with ExitStack() as turn:
        try:
            turn.enter_context(WriteLock(file).held(threading.TIMEOUT_MAX))
        except OSError as error:
            raise BadDatabase(f"Cannot use {lock}: {error.strerror}.") from error
        if (found := format_of(database)) != _formats()[0]:
            with exclusive_use.alone(database) as connection:
                sqlite_files.make_private(file)
                upgrade(connection)
                connection.commit()
        sqlite_files.make_private(file)
        with database.reading() as records:
            records.core.exec_driver_sql("PRAGMA journal_mode=WAL").close()  # Readers then need not wait.
    return found


def _migrate_postgres(database: Database) -> str | None:
    with postgres_locks.turn_to_start(database) as connection:
        if postgres_locks.is_locked_exclusively(connection):
            raise Occupied(database.place)
        if (found := _read_format(connection, database.place)) != _formats()[0]:
            if found and _has_server(connection, found):
                raise InUse(database.place)
            upgrade(connection)
            connection.commit()
    return found


def _has_server(connection: Connection, found: str) -> bool:
    if found < _FIRST_FORMAT_WITH_SERVER_LOCK:
        return postgres_locks.has_early_server(connection)
    return not postgres_locks.lock_out_servers(connection)


def upgrade(connection: Connection) -> None:
    """Runs the migrations, in a transaction for the caller to commit. On SQLite, call it within `alone`."""
    found = _revision(connection)
    if connection.dialect.name == "sqlite" and found and found <= _LAST_FORMAT_WITH_DELETED_NAMES:
        _vacuum(connection)
    command.upgrade(alembic_config(connection), "head")


def _vacuum(connection: Connection) -> None:
    """Rewrites the file without what earlier releases deleted but did not overwrite.

    It comes before the migrations. If it fails or is interrupted, the format is still old, so it runs again.
    """
    connection.commit()  # VACUUM cannot run in a transaction.
    try:
        connection.exec_driver_sql("PRAGMA temp_store=FILE")  # Otherwise the copy is made in memory.
        connection.exec_driver_sql("VACUUM")
        # So far the new pages are only in the log. This writes them over the old ones.
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()
    except exc.OperationalError as error:
        if driver_errors.is_failed_write(error):
            raise BadDatabase(
                f"A disk is full, so {connection.engine.url.database} was not upgraded. The upgrade needs "
                "room for one copy of it in its own folder, and for another in the temporary folder."
            ) from error
        raise
    connection.exec_driver_sql("BEGIN EXCLUSIVE")


def require_current(database: Database) -> None:
    """Refuses a database that is not in this release's format, for commands that must not upgrade it."""
    if format_in_use(database) != _formats()[0]:
        raise BadDatabase(
            f"{database.place} is in an older format. Run `idle-year serve` once to upgrade it."
        )


def format_in_use(database: Database) -> str:
    """Gives the database's format, and refuses one that holds no site's data."""
    if found := format_of(database):
        return found
    raise BadDatabase(f"There is no site's data at {database.place}. Is IDLE_YEAR_DATABASE_URL set rightly?")


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _require_unicode(connection: Connection, place: str) -> None:
    if connection.dialect.name == "postgresql":
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):  # The second keeps whatever bytes it is given.
            raise BadDatabase(
                f"{place} is in {encoding}, which cannot hold every name. Use createdb --encoding UTF8."
            )


@cache
def _formats() -> list[str]:
    """The formats that this release knows, the newest first."""
    return [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]


def format_of(database: Database) -> str | None:
    """Gives the database's format, or None if it is new or empty. Refuses one that we cannot use."""
    file = database.file
    if file and not file.exists():
        return None
    # SQLite itself would take a file of one byte for an empty database, and overwrite it.
    if file and (file.is_dir() or 0 < file.stat().st_size < _SMALLEST_PAGE):
        raise BadDatabase(f"{database.place} is not a database, so it was left alone.")
    inode = file and file.stat().st_ino
    _formats()  # Slow the first time, and an open connection would keep another server from upgrading.
    try:
        with database.reading() as records:
            found = _read_format(records.core, database.place)
    except Outage as outage:
        if driver_errors.is_locked(outage.__cause__):
            raise Occupied(database.place) from outage
        raise
    if file and file.stat().st_ino != inode:  # A restore replaced the file while we waited to read it.
        raise Occupied(database.place)
    return found


def _revision(connection: Connection) -> str | None:
    return MigrationContext.configure(
        connection, opts={"version_table": VERSION_TABLE}
    ).get_current_revision()


def _read_format(connection: Connection, place: str) -> str | None:
    tables = inspect(connection).get_table_names()
    if not tables:
        _require_unicode(connection, place)
        return None
    found = _revision(connection)
    if found is None:
        raise BadDatabase(
            f"{place} belongs to another program (it has a table {quoted(tables[0])}), "
            "so it was left alone. Name a new or empty database."
        )
    if found not in _formats():
        raise BadDatabase(
            f"{place} is from a newer release of Idle Year (format {quoted(str(found))}), "
            "so it was left alone. Upgrade, or restore an earlier backup."
        )
    return found
