"""Tells the database's troubles from our own mistakes, which the drivers raise as the same classes."""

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
        return _sqlite_code(error) in _SQLITE_OUTAGES
    state = getattr(error.orig, "sqlstate", None)
    if state and not error.connection_invalidated:
        return bool(state.startswith(_POSTGRES_OUTAGES))
    return error.connection_invalidated or isinstance(error, exc.OperationalError)  # It was never reached.


def is_locked(error: exc.DBAPIError) -> bool:
    """Whether SQLite gave up waiting for another connection."""
    return _sqlite_code(error) == sqlite3.SQLITE_BUSY


def _sqlite_code(error: exc.DBAPIError) -> int:
    return getattr(error.orig, "sqlite_errorcode", 0) & 0xFF  # The higher bits give detail.
