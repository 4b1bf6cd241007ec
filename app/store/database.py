"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import Connection, Table, create_engine, event, exc
from sqlalchemy.dialects import postgresql, sqlite

from app.rules.errors import Refusal

PATIENCE_SECONDS = 5

_log = logging.getLogger(__name__)


class Unavailable(Refusal):
    code = "unavailable"

    def __init__(self) -> None:
        super().__init__("We cannot reach our records just now. Your games are safe; try again in a moment.")


class Database:
    def __init__(self, url: str) -> None:
        self.is_sqlite = url.startswith("sqlite")
        self.engine = create_engine(
            url,
            pool_size=10,
            pool_timeout=PATIENCE_SECONDS,
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,
            connect_args={"timeout" if self.is_sqlite else "connect_timeout": PATIENCE_SECONDS},
        )
        self._writer = threading.Lock()
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self.engine.connect() as connection:
                yield connection
        except (exc.OperationalError, exc.TimeoutError) as error:
            _log.error("The database failed: %s", getattr(error, "orig", error))
            raise Unavailable from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """One transaction: on disk when the block ends, and rolled back if it raises."""
        with self._turn_to_write(), self.reading() as connection:
            if self.is_sqlite:
                # A deferred transaction that reads and then writes fails at once, whatever the timeout.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection
            connection.commit()

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """SQLite has one writer, and waits for its turn by sleeping. Queueing here is much quicker."""
        if not self.is_sqlite:
            yield
            return
        if not self._writer.acquire(timeout=PATIENCE_SECONDS):
            raise Unavailable
        try:
            yield
        finally:
            self._writer.release()


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can be told what to do ON CONFLICT."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)


def _configure_sqlite(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous=FULL")
    connection.execute("PRAGMA foreign_keys=ON")
