"""Creates the database, or brings it up to this release's format. Touches nothing that is not ours."""

import time
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, func, inspect, select

from app.resources import MIGRATIONS
from app.rules.errors import quoted
from app.store import faults
from app.store.database import Database
from app.store.location import BadDatabase

# Alembic's usual name would not tell our database from another program's.
VERSION_TABLE = "idle_year_version"

_SMALLEST_PAGE = 512
_MIGRATION_LOCK = int.from_bytes(b"IdleYear")


def migrate(database: Database) -> None:
    if database.file:
        _create_privately(database.file)
    is_current = _format_of(database) == _formats()[0]
    # Not `writing`, which gives up: servers that start together take turns, however long an upgrade takes.
    with database.reading() as records:
        connection = records.core
        if database.file:
            _when_unlocked(connection, "PRAGMA journal_mode=WAL")  # Readers then carry on beside the writer.
        if is_current:
            return
        if database.file:
            _when_unlocked(connection, "BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
        command.upgrade(alembic_config(connection), "head")
        connection.commit()


def require_current(database: Database) -> None:
    """For commands that work on a site's data, and so must neither create nor upgrade it."""
    if format_in_use(database) != _formats()[0]:
        raise BadDatabase(
            f"{database.place} is in an older format. Run `idle-year serve` once to upgrade it."
        )


def format_in_use(database: Database) -> str:
    """Refuses unless a site of this release, or of an earlier one, keeps its data there."""
    if found := _format_of(database):
        return found
    raise BadDatabase(f"There is no site's data at {database.place}. Is IDLE_YEAR_DATABASE_URL set rightly?")


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config


def _when_unlocked(connection: Connection, statement: str) -> None:
    while True:
        try:
            return connection.exec_driver_sql(statement).close()
        except exc.OperationalError as error:
            if not faults.is_locked(error):
                raise
        time.sleep(0.05)


def _create_privately(file: Path) -> None:
    """SQLite would let everyone read it. Its side files take their permissions from it."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadDatabase(f"Cannot make a folder for {file}: {error.strerror}.") from error
    try:
        if not file.exists():
            file.touch(0o600)
    except OSError as error:
        raise BadDatabase(f"Cannot create {file}: {error.strerror}.") from error


def _formats() -> list[str]:
    """Those that this release knows, the newest first."""
    return [script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()]


def _format_of(database: Database) -> str | None:
    """None for a new or empty database."""
    if database.file and not database.file.exists():
        return None
    # SQLite itself would take a file of one byte for an empty database, and overwrite it.
    if database.file and (database.file.is_dir() or 0 < database.file.stat().st_size < _SMALLEST_PAGE):
        raise BadDatabase(f"{database.place} is not a database, so it was left alone.")
    with database.reading() as records:
        tables = inspect(records.core).get_table_names()
        if not tables:
            return None
        context = MigrationContext.configure(records.core, opts={"version_table": VERSION_TABLE})
        found = context.get_current_revision()
    if found is None:
        raise BadDatabase(
            f"{database.place} belongs to another program (it has a table {quoted(tables[0])}), "
            "so it was left alone. Name a new or empty database."
        )
    if found not in _formats():
        raise BadDatabase(
            f"{database.place} is from a newer release of Idle Year (format {quoted(str(found))}), "
            "so it was left alone. Upgrade, or restore an earlier backup."
        )
    return found
