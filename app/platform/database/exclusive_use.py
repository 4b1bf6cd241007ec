"""Keeps servers apart from the commands that need a database to themselves.

It rests on the database's own locks, which end with their process, so a killed server keeps nobody out.
"""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import Connection, exc, func, select, text

from app.platform.database import driver_errors, schema, sqlite_files
from app.platform.database.connection import BEHIND_POOLER, Database, Outage
from app.platform.database.location import BadDatabase

if sys.platform != "win32":
    import fcntl

_KNOCK_SECONDS = 0.5
_LISTEN_SECONDS = 3

_POSTGRES_LOCK = int.from_bytes(b"IdleServ")
_IS_ANYONE_KNOCKING = text(
    "SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid)))"
)


class InUse(BadDatabase):
    def __init__(self, place: object) -> None:
        super().__init__(
            f"A server or another program is using {place}, so nothing was changed. Stop it first."
        )


@contextmanager
def serving(database: Database) -> Iterator[bool]:
    """Creates or upgrades the database, and keeps it in use. Gives whether it is new."""
    with ExitStack() as held:
        if not database.file:
            held.enter_context(_knocking(database))
        is_new = schema.migrate(database)
        if database.file:
            # With a write-ahead log, a connection that has once read keeps a shared lock until it closes.
            held.enter_context(database.engine.connect()).exec_driver_sql("PRAGMA schema_version").all()
        yield is_new


@contextmanager
def alone(database: Database) -> Iterator[Connection]:
    """A transaction beside which no server runs or starts. It is rolled back unless committed."""
    with closing(database), database.reading() as records:
        if not (_locks_sqlite if database.file else _locks_postgres)(records.core):
            raise InUse(database.place)
        yield records.core


@contextmanager
def alone_with_files(file: Path) -> Iterator[None]:
    """Keeps servers out by locking the files directly: SQLite would fail on damage, or begin to mend it."""
    with ExitStack() as held:
        if sys.platform != "win32":  # There, a file that is in use cannot be moved.
            for part in sqlite_files.parts_of(file):
                handle = held.enter_context(part.open("rb+"))
                try:
                    fcntl.lockf(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)  # The kind of lock that SQLite takes.
                except (BlockingIOError, PermissionError):
                    raise InUse(file) from None
        yield


def _locks_sqlite(connection: Connection) -> bool:
    connection.exec_driver_sql("PRAGMA busy_timeout=200").close()
    connection.exec_driver_sql("PRAGMA locking_mode=EXCLUSIVE").close()
    try:
        connection.exec_driver_sql("BEGIN EXCLUSIVE")
    except exc.OperationalError as error:
        if driver_errors.is_locked(error):
            return False
        raise
    return True


def _locks_postgres(connection: Connection) -> bool:
    if not connection.scalar(select(func.pg_try_advisory_xact_lock(_POSTGRES_LOCK))):
        return False
    deadline = time.monotonic() + _LISTEN_SECONDS
    while not connection.scalar(_IS_ANYONE_KNOCKING):
        if time.monotonic() > deadline:
            return True
        time.sleep(0.05)
    return False


@contextmanager
def _knocking(database: Database) -> Iterator[None]:
    """Shows that a server is running, by asking for PostgreSQL's lock again and again.

    Once is not enough: an outage drops the lock, and a pooler keeps it for only one transaction.
    """
    is_over = threading.Event()

    def knock() -> None:
        with database.reading() as records:
            is_pooled = records.core.info[BEHIND_POOLER]
            share = func.pg_advisory_xact_lock_shared if is_pooled else func.pg_advisory_lock_shared
            records.core.execute(select(share(_POSTGRES_LOCK)))

    def keep_knocking() -> None:
        while not is_over.wait(_KNOCK_SECONDS):
            with suppress(Outage):  # The workers log it.
                knock()

    with database.reading() as records:
        if not records.core.scalar(select(func.pg_try_advisory_xact_lock_shared(_POSTGRES_LOCK))):
            raise schema.Occupied(database.place)
    knock()
    threading.Thread(target=keep_knocking, name="server-presence", daemon=True).start()
    try:
        yield
    finally:
        is_over.set()
