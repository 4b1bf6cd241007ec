"""How servers on PostgreSQL take turns to start, and show that they are running. Both use advisory locks."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, func, select, text

from app.platform.database.connection import BEHIND_POOLER, Database, Outage

_START_UP_LOCK = int.from_bytes(b"IdleYear")
_SERVER_LOCK = int.from_bytes(b"IdleServ")

_RETRY_SECONDS = 0.5
_LISTEN_SECONDS = 3
_LISTEN_TO_POOLER_SECONDS = 65  # An idle server of release 1.1.0 reads `players` once a minute.

_IS_ANYONE_BLOCKED_BY_US = text(
    "SELECT EXISTS (SELECT FROM pg_locks WHERE NOT granted AND pg_backend_pid() = ANY(pg_blocking_pids(pid)))"
)
# Tools such as psql and pg_dump have an application_name of their own.
_IS_ANYONE_CONNECTED_LIKE_US = text(
    """SELECT EXISTS (SELECT FROM pg_stat_activity WHERE pid <> pg_backend_pid() AND usename = session_user
    AND datname = current_database() AND application_name = current_setting('application_name'))"""
)


@contextmanager
def turn_to_start(database: Database) -> Iterator[Connection]:
    """A transaction that only one starting server has at a time. It waits for as long as the others take."""
    while True:
        with database.reading() as records:
            if records.core.scalar(select(func.pg_try_advisory_xact_lock(_START_UP_LOCK))):
                records.core.exec_driver_sql("SET LOCAL lock_timeout = 0")
                yield records.core
                return
        database.close()  # An open connection would look like a running server's.
        time.sleep(_RETRY_SECONDS)


def is_locked_exclusively(connection: Connection) -> bool:
    return not connection.scalar(select(func.pg_try_advisory_xact_lock_shared(_SERVER_LOCK)))


@contextmanager
def held_as_server(database: Database) -> Iterator[None]:
    """Takes the servers' shared lock again and again.

    Once is not enough: an outage drops the lock, and behind a pooler it lasts for only one transaction.
    """
    is_over = threading.Event()

    def lock() -> None:
        with database.reading() as records:
            is_pooled = records.core.info[BEHIND_POOLER]
            share = func.pg_advisory_xact_lock_shared if is_pooled else func.pg_advisory_lock_shared
            records.core.execute(select(share(_SERVER_LOCK)))

    def keep_locking() -> None:
        while not is_over.wait(_RETRY_SECONDS):
            with suppress(Outage):  # The workers log it.
                lock()

    lock()
    threading.Thread(target=keep_locking, name="server-lock", daemon=True).start()
    try:
        yield
    finally:
        is_over.set()


def lock_out_servers(connection: Connection) -> bool:
    """Takes the servers' lock for this transaction. Gives False if a server holds it, or soon asks for it."""
    if not connection.scalar(select(func.pg_try_advisory_xact_lock(_SERVER_LOCK))):
        return False
    return not _happens_within(_LISTEN_SECONDS, lambda: connection.scalar(_IS_ANYONE_BLOCKED_BY_US))


def has_early_server(connection: Connection) -> bool:
    """Looks for a server of a release before 1.2.0, which takes no lock but keeps its connections open."""
    if connection.info[BEHIND_POOLER]:  # A pooler's connections outlast the server, so wait for a query.
        connection.exec_driver_sql("LOCK TABLE players")
        return _happens_within(_LISTEN_TO_POOLER_SECONDS, lambda: connection.scalar(_IS_ANYONE_BLOCKED_BY_US))

    def is_alone() -> bool:
        connection.execute(select(func.pg_stat_clear_snapshot()))  # Otherwise the answer never changes.
        return not connection.scalar(_IS_ANYONE_CONNECTED_LIKE_US)

    return not _happens_within(_LISTEN_SECONDS, is_alone)


def _happens_within(seconds: float, condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(0.05)
    return True
