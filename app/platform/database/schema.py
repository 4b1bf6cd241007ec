"""Creates the database, or brings it up to this release's format. Touches nothing that is not ours."""

import time

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, exc, func, inspect, select

from app.engine.errors import quoted
from app.platform.database import driver_errors, sqlite_files
from app.platform.database.connection import Database, Outage
from app.platform.database.location import BadDatabase
from app.resources import MIGRATIONS

# Alembic's usual name would not tell our database from another program's.
VERSION_TABLE = "idle_year_version"

_SMALLEST_PAGE = 512
_MIGRATION_LOCK = int.from_bytes(b"IdleYear")


class Occupied(BadDatabase):
    def __init__(self, place: str) -> None:
        super().__init__(f"{place} is being restored or copied, or is locked. Try again when that is over.")


def migrate(database: Database) -> bool:
    """Creates or upgrades the database, and says whether it is new."""
    if database.file:
        sqlite_files.create(database.file)
    found = format_of(database)
    # Not `writing`, which gives up: servers that start together take turns, however long an upgrade takes.
    with database.reading() as records:
        connection = records.core
        if database.file:
            sqlite_files.make_private(database.file)
            _when_unlocked(connection, "PRAGMA journal_mode=WAL")  # Readers then carry on beside the writer.
        if found != _formats()[0]:
            if database.file:
                _when_unlocked(connection, "BEGIN IMMEDIATE")
            else:
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.execute(select(func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
            upgrade(connection)
            connection.commit()
    return found is None


def upgrade(connection: Connection) -> None:
    command.upgrade(alembic_config(connection), "head")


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


def _when_unlocked(connection: Connection, statement: str) -> None:
    while True:
        try:
            return connection.exec_driver_sql(statement).close()
        except exc.OperationalError as error:
            if not driver_errors.is_locked(error):
                raise
        time.sleep(0.05)


def _require_unicode(connection: Connection, place: str) -> None:
    if connection.dialect.name == "postgresql":
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):  # The second keeps whatever bytes it is given.
            raise BadDatabase(
                f"{place} is in {encoding}, which cannot hold every name. Use createdb --encoding UTF8."
            )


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
    try:
        with database.reading() as records:
            tables = inspect(records.core).get_table_names()
            if (
                file and file.stat().st_ino != inode
            ):  # We waited for a restore, and hold the file it replaced.
                raise Occupied(database.place)
            if not tables:
                _require_unicode(records.core, database.place)
                return None
            context = MigrationContext.configure(records.core, opts={"version_table": VERSION_TABLE})
            found = context.get_current_revision()
    except Outage as outage:
        if isinstance(outage.__cause__, exc.DBAPIError) and driver_errors.is_locked(outage.__cause__):
            raise Occupied(database.place) from outage
        raise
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
