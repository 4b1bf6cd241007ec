"""Keeps servers apart from work that needs a database to itself: an upgrade, a copy or a restore.

A running server holds a shared lock, and such work takes the same lock exclusively.
The locks end with their process, so a killed server keeps nobody out.
"""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, exc

from app.platform.database import driver_errors, postgres_locks, sqlite_files
from app.platform.database.connection import Database
from app.platform.database.location import BadDatabase

if sys.platform != "win32":
    import fcntl

_PATIENCE_MILLISECONDS = 1000  # A server that is starting may be having a brief look at the file.


class InUse(BadDatabase):
    def __init__(self, place: object) -> None:
        super().__init__(
            f"A server or another program is using {place}, so nothing was changed. Stop it first."
        )


class Occupied(BadDatabase):
    def __init__(self, place: str) -> None:
        super().__init__(f"{place} is being restored or copied, or is locked. Try again when that is over.")


@contextmanager
def serving(database: Database) -> Iterator[None]:
    """Holds a running server's lock."""
    if database.file:
        with database.engine.connect() as connection:
            # With a write-ahead log, a connection that has once read keeps a shared lock until it closes.
            connection.exec_driver_sql("PRAGMA schema_version").all()
            yield
    else:
        with postgres_locks.held_as_server(database):
            yield


@contextmanager
def alone(database: Database) -> Iterator[Connection]:
    """A transaction during which no server can run or start. It is rolled back unless committed."""
    database.close()  # To SQLite, our own idle connections would look like a server's.
    with closing(database), database.reading() as records:
        if not (_lock_sqlite if database.file else postgres_locks.lock_out_servers)(records.core):
            raise InUse(database.place)
        yield records.core


@contextmanager
def alone_with_files(file: Path) -> Iterator[None]:
    """As `alone`, without opening the database: SQLite would fail on a damaged one, or begin to change it."""
    with ExitStack() as held:
        if sys.platform != "win32":  # There, a file that is in use cannot be moved.
            for part in sqlite_files.parts_of(file):
                handle = held.enter_context(part.open("rb+"))
                try:
                    fcntl.lockf(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)  # The kind of lock that SQLite takes.
                except (BlockingIOError, PermissionError):
                    raise InUse(file) from None
        yield


def _lock_sqlite(connection: Connection) -> bool:
    """Says whether it got the lock, which then lasts until the connection closes."""
    connection.exec_driver_sql(f"PRAGMA busy_timeout={_PATIENCE_MILLISECONDS}").close()
    connection.exec_driver_sql("PRAGMA locking_mode=EXCLUSIVE").close()
    try:
        connection.exec_driver_sql("BEGIN EXCLUSIVE")
    except exc.OperationalError as error:
        if driver_errors.is_locked(error):
            return False
        raise
    return True
