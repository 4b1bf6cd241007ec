"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlmodel import Session, SQLModel, insert

from app.rules.errors import Refusal
from app.store import location
from app.store.write_queue import WriteQueue, other_processes_kept_out

PATIENCE_SECONDS = 5

# The connection that was used last is the one whose page cache is still good.
_POOL = {"pool_size": 10, "max_overflow": 0, "pool_timeout": PATIENCE_SECONDS, "pool_use_lifo": True}
# The database's troubles, as opposed to our mistakes. A bare DatabaseError is a damaged SQLite file, and an
# InternalError a PostgreSQL server that has turned read-only.
_OUTAGES = (exc.OperationalError, exc.InternalError, exc.InterfaceError, exc.DatabaseError)

_log = logging.getLogger(__name__)


class Outage(Refusal):
    """The database is out of reach for now, and may come back by itself."""

    code = "unavailable"

    def __init__(self, reason: str = "") -> None:
        super().__init__("We cannot reach our records just now. Your games are safe; try again in a moment.")
        self.reason = reason  # For the operator, not the player.


class Records(Session):
    """What one transaction reads and writes through: SQLModel, or `core` on the path of a move.

    There, statements are Core and built once, which `benchmarks.orm` shows to pay.
    """

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection, join_transaction_mode="rollback_only")
        self.core = connection
        self.dialect = connection.dialect.name

    def insert(self, row: SQLModel) -> None:
        """Unlike `add`, this acts at once, and if it fails it spares those who share the transaction."""
        self.exec(insert(type(row)).values(row.model_dump()))


class Database:
    def __init__(self, url: str) -> None:
        address = location.read_url(url)
        self.place = location.describe(address)
        self.file = location.file_of(address)
        self.engine = _sqlite_engine(address) if self.file else _postgres_engine(address)
        self._queue = WriteQueue(self.engine, PATIENCE_SECONDS) if self.file else None

    @contextmanager
    def reading(self) -> Iterator[Records]:
        with self._outages(), self.engine.connect() as connection, Records(connection) as records:
            yield records

    @contextmanager
    def snapshot(self) -> Iterator[Records]:
        """Reading in which every query sees the same moment."""
        with self.reading() as records:
            begin = "BEGIN" if self.file else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ"
            records.core.exec_driver_sql(begin)
            yield records

    @contextmanager
    def writing(self) -> Iterator[Records]:
        """One transaction: on disk when the block ends, and rolled back if it raises."""
        transaction = self._queue.transaction() if self._queue else self.engine.begin()
        with (
            self._outages(),
            transaction as connection,
            Records(connection) as records,
        ):
            yield records
            records.flush()

    def use_write_ahead_log(self) -> None:
        """Lets SQLite's readers carry on beside its writer. The file remembers it."""
        if self.file:
            with self._outages(), other_processes_kept_out(self.engine), self.engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _outages(self) -> Iterator[None]:
        try:
            yield
        except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
            if isinstance(error, exc.DBAPIError) and type(error) not in _OUTAGES:
                raise
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            reason = f"{cause} ({self.place})"
            _log.error("The database failed: %s", reason)
            raise Outage(reason) from error


def upsert(dialect: str, table: Table | type[SQLModel]) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can be told what to do ON CONFLICT."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)


def _sqlite_engine(url: URL) -> Engine:
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": PATIENCE_SECONDS}, **_POOL)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _record: object) -> None:
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA foreign_keys=ON")
        connection.execute("PRAGMA temp_store=MEMORY")  # Savepoints would otherwise spill into files.

    return engine


def _postgres_engine(url: URL) -> Engine:
    # Without these, a server that vanishes in silence holds a request for many minutes.
    timeouts = {
        "connect_timeout": PATIENCE_SECONDS,
        "keepalives_idle": PATIENCE_SECONDS,
        "keepalives_interval": 1,
        "tcp_user_timeout": 2000 * PATIENCE_SECONDS,
    }
    engine = create_engine(
        url, client_encoding="utf8", hide_parameters=True, pool_pre_ping=True, connect_args=timeouts, **_POOL
    )

    @event.listens_for(engine, "connect")
    def configure(connection: DBAPIConnection, _record: object) -> None:
        connection.cursor().execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
        connection.commit()

    return engine
