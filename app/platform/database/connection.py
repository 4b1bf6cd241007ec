"""Connections and transactions, on SQLite or PostgreSQL."""

import logging
import sqlite3
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from sqlalchemy import URL, Connection, Engine, Executable, Result, Select, Table, create_engine, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.pool import ConnectionPoolEntry
from sqlmodel import Session, SQLModel, insert
from sqlmodel.sql.expression import SelectOfScalar

from app.engine.errors import Refusal
from app.engine.sentence import Sentence
from app.platform.database import driver_errors, location
from app.platform.database.write_lock import WriteLock

if TYPE_CHECKING:
    import psycopg

PATIENCE_SECONDS = 5
_SHARED_PATIENCE_MILLISECONDS = 20

# The connection that was used last is the one whose page cache is still good.
_POOL = {"pool_size": 10, "max_overflow": 0, "pool_timeout": PATIENCE_SECONDS, "pool_use_lifo": True}
_LOCK_STATES = ("55P03", "40P01")  # PostgreSQL's codes for a lock that timed out, and for a deadlock.
BEHIND_POOLER = "is behind a pooler"

_log = logging.getLogger(__name__)


class Outage(Refusal):
    """The database is out of reach for now, and may come back by itself."""

    code = "unavailable"

    def __init__(self, reason: str = "") -> None:
        super().__init__(
            Sentence("We cannot reach our records just now. Your games are safe; try again in a moment.")
        )
        self.reason = reason  # For the operator, not the player.


class LockHeld(Exception):
    """A transaction shared by several writers met a lock. It is no outage: only one of them need wait."""


class Records(Session):
    """What one transaction reads and writes through.

    Queries use SQLModel's `exec` and `get`. `core` is quicker, and is for the few that run most often.
    """

    def __init__(self, connection: Connection) -> None:
        # A query always reads afresh, so it sees what earlier statements have changed.
        options = {"populate_existing": True, "synchronize_session": False}
        super().__init__(connection, join_transaction_mode="rollback_only", execution_options=options)
        self.core = connection
        self.dialect = connection.dialect.name
        self.inserted = Counter[str]()  # Rows, by the name of their table.

    if not TYPE_CHECKING:  # Callers keep the types of SQLModel's own method.

        def exec(self, statement: Executable, params: dict | list | None = None) -> Result:
            """What loads no objects goes straight to the connection, which is much quicker."""
            if not (statement.is_dml or _selects_only_columns(statement)):
                return super().exec(statement, params=params)
            self.flush()
            if statement.is_insert:
                self.inserted[statement.table.name] += len(params) if isinstance(params, list) else 1
            result = self.core.execute(statement, params)
            return result.scalars() if isinstance(statement, SelectOfScalar) else result

    def flush(self, objects: Sequence[object] | None = None) -> None:
        self.inserted.update(row.__tablename__ for row in self.new)
        super().flush(objects)

    def insert(self, row: SQLModel) -> None:
        """Inserts the row at once, where `add` would wait for a flush."""
        self.exec(insert(type(row)).values(row.model_dump()))


def _selects_only_columns(statement: Executable) -> bool:
    """The public `column_descriptions` would take as long as this saves."""
    return isinstance(statement, Select) and not any(each.is_selectable for each in statement._raw_columns)


class Database:
    def __init__(
        self, url: str, on_outage: Callable[[], None] = lambda: None, *, quiet: bool = False
    ) -> None:
        self._on_outage = on_outage
        self._quiet = quiet  # A command reports an outage itself.
        address = location.read_url(url)
        self.place = location.describe(address)
        self.file = location.file_of(address)
        self.engine = _sqlite_engine(address) if self.file else _postgres_engine(address)
        self._write_lock = WriteLock(self.file) if self.file else None

    @contextmanager
    def reading(self) -> Iterator[Records]:
        with self._outages(), self.engine.connect() as connection, Records(connection) as records:
            self._limit_waits(connection)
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
        alone = self._write_lock.held(PATIENCE_SECONDS) if self._write_lock else nullcontext()
        with self._outages(), alone, self.engine.begin() as connection, Records(connection) as records:
            if self.file:
                # A deferred transaction that reads and then writes fails at once, whatever the timeout.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            self._limit_waits(connection)
            yield records
            records.flush()

    @contextmanager
    def writing_for_many(self) -> Iterator[Records]:
        """As `writing`, for several requests at once. On PostgreSQL, a lock that is held raises LockHeld."""
        with self.writing() as records:
            if not self.file:
                records.core.exec_driver_sql(f"SET LOCAL lock_timeout = {_SHARED_PATIENCE_MILLISECONDS}")
            try:
                yield records
            except exc.DBAPIError as error:
                if getattr(error.orig, "sqlstate", None) in _LOCK_STATES:
                    raise LockHeld from error
                raise

    def close(self) -> None:
        self.engine.dispose()

    def _limit_waits(self, connection: Connection) -> None:
        if not self.file and connection.info[BEHIND_POOLER]:
            connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{PATIENCE_SECONDS}s'")

    @contextmanager
    def _outages(self) -> Iterator[None]:
        try:
            yield
        except (exc.DBAPIError, exc.TimeoutError, OSError) as error:
            if isinstance(error, exc.DBAPIError) and not driver_errors.is_outage(error):
                raise
            cause = str(getattr(error, "orig", error)).partition("\n")[0]
            reason = f"{cause} ({self.place})"
            if not self._quiet:
                _log.error("The database failed: %s", reason)
            self._on_outage()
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
        connection.execute("PRAGMA secure_delete=ON")  # What is deleted is overwritten.
        connection.execute("PRAGMA temp_store=MEMORY")  # A long statement would otherwise spill into files.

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
    def configure(connection: "psycopg.Connection", entry: ConnectionPoolEntry) -> None:
        """Sets a new connection up. Behind a pooler its session may change, so nothing is left in it."""
        # A pooler such as PgBouncer greets us with a process id of its own making.
        [[process]] = connection.execute("SELECT pg_backend_pid()").fetchall()
        entry.info[BEHIND_POOLER] = process != connection.info.backend_pid
        if entry.info[BEHIND_POOLER]:
            connection.prepare_threshold = None
        else:
            connection.execute(f"SET lock_timeout = '{PATIENCE_SECONDS}s'")
        connection.commit()

    return engine
