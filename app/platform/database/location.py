"""Database URLs: reading one, and naming the database without its password."""

import sqlite3
from importlib.util import find_spec
from pathlib import Path

from sqlalchemy import URL, exc, make_url

from app.engine.errors import Refusal, quoted

_EXAMPLES = "Write it as sqlite:////path/to/idle-year.db or postgresql://user:password@host/name."


class BadDatabase(Refusal):
    """A database that cannot serve until an operator has done something."""

    code = "unusable"


def read_url(text: str) -> URL:
    try:
        url = make_url(text.strip())
    except (exc.ArgumentError, ValueError):
        # The text is not repeated, since it may hold a password.
        raise BadDatabase(f"The database URL cannot be read. {_EXAMPLES}") from None
    if url.get_backend_name() == "sqlite":
        return _sqlite_url(url)
    if url.get_backend_name() in ("postgres", "postgresql"):
        return _postgres_url(url)
    raise BadDatabase(f"The database must be SQLite or PostgreSQL, not {quoted(url.drivername)}. {_EXAMPLES}")


def file_of(url: URL) -> Path | None:
    """SQLite's file; None for PostgreSQL."""
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def describe(url: URL) -> str:
    if file := file_of(url):
        return str(file)
    return URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()


def _sqlite_url(url: URL) -> URL:
    if sqlite3.sqlite_version_info < (3, 35):  # The first with RETURNING.
        raise BadDatabase(
            f"SQLite 3.35 or later is needed, and this Python has {sqlite3.sqlite_version}. "
            "Use a newer Python, the Docker image or PostgreSQL."
        )
    if url.host or not url.database or url.database == ":memory:" or url.database.startswith("file:"):
        raise BadDatabase(f"An SQLite URL must name a file, after three slashes. {_EXAMPLES}")
    return URL.create("sqlite", database=str(Path(url.database).expanduser().resolve()))


def _postgres_url(url: URL) -> URL:
    if find_spec("psycopg") is None:
        raise BadDatabase(
            "PostgreSQL needs the psycopg driver. Install it beside idle-year: pip install 'psycopg[binary]'"
        )
    if "@" in (url.host or ""):
        raise BadDatabase("The database URL has more than one @. In a password, write it as %40.")
    return url.set(drivername="postgresql+psycopg")
