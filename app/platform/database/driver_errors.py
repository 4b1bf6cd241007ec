"""Tells an outage from a mistake in our own SQL. The drivers raise the same classes of error for both."""

import sqlite3

from sqlalchemy import exc

_SQLITE_OUTAGES = {
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_READONLY,
}
_SQLITE_FAILED_WRITES = {sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE}
# How PostgreSQL's codes begin.
_POSTGRES_OUTAGES = (
    "08",  # The connection failed.
    "25006",  # The server has turned read-only.
    "40",  # Another transaction was in the way.
    "53",  # It is out of disk, memory or connections.
    "55P03",  # A lock was not given in time.
    "57",  # It is stopping, or cancelled the query.
    "58",  # Its disk failed.
    "XX00",  # It is damaged.
)


def is_outage(error: exc.DBAPIError) -> bool:
    if isinstance(error.orig, sqlite3.Error):
        return _sqlite_code(error) & 0xFF in _SQLITE_OUTAGES
    state = getattr(error.orig, "sqlstate", None)
    if state and not error.connection_invalidated:
        return bool(state.startswith(_POSTGRES_OUTAGES))
    return error.connection_invalidated or isinstance(error, exc.OperationalError)  # It was never reached.


def is_locked(error: BaseException | None) -> bool:
    """Whether SQLite gave up waiting for another connection."""
    return _sqlite_code(error) & 0xFF == sqlite3.SQLITE_BUSY


def is_failed_write(error: BaseException | None) -> bool:
    """Whether SQLite could not write a file, as on a full disk."""
    return _sqlite_code(error) in _SQLITE_FAILED_WRITES


def _sqlite_code(error: BaseException | None) -> int:
    """SQLite's code for the error. The lowest byte is its kind, and the rest gives detail."""
    return getattr(error.orig, "sqlite_errorcode", 0) if isinstance(error, exc.DBAPIError) else 0
