"""SQLite has one writer at a time. Writers queue here, and those who meet in the queue share one commit.

Left to SQLite, they would wait by sleeping, so that an unlucky one starved, and each would sync the disk.
"""

import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine

from app.file_lock import FileLock

_LARGEST_BATCH = 32


class WriteQueue:
    def __init__(self, engine: Engine, patience_seconds: float) -> None:
        self._engine = engine
        # Not the database itself: closing any handle on that would drop SQLite's own locks.
        self.between_processes = FileLock(Path(f"{engine.url.database}-lock"))
        self._patience_seconds = patience_seconds
        self._turns = threading.Condition()
        self._waiting = 0
        self._taken = False
        self._batch: _Batch | None = None

    @contextmanager
    def transaction(self) -> Iterator[Connection]:
        """Ends only when its batch is on disk, and raises if the batch is lost."""
        deadline = time.monotonic() + self._patience_seconds
        self._take_turn()
        batch = None
        try:
            if self._batch is None:
                self._batch = _Batch(self._engine, self.between_processes.held(deadline - time.monotonic()))
            batch = self._batch
            with batch.member():
                yield batch.connection
        finally:
            self._end_turn()
            if batch:
                batch.outcome.result()

    def _take_turn(self) -> None:
        with self._turns:
            self._waiting += 1
            is_free = self._turns.wait_for(lambda: not self._taken, self._patience_seconds)
            self._waiting -= 1
            if not is_free:
                raise TimeoutError("too many writes are waiting")
            self._taken = True

    def _end_turn(self) -> None:
        """Leaves the batch open only if another writer is sure to take it up."""
        with self._turns:
            if self._batch is None or (self._waiting and self._batch.has_room):
                return self._hand_on()
        batch, self._batch = self._batch, None
        try:
            batch.close()
        finally:
            self._hand_on()

    def _hand_on(self) -> None:
        with self._turns:
            self._taken = False
            self._turns.notify()


class _Batch:
    """One SQLite transaction, with a savepoint for each member."""

    def __init__(self, engine: Engine, others_kept_out: AbstractContextManager[None]) -> None:
        self.outcome: Future[None] = Future()
        self._members = 0
        self._fault: BaseException | None = None
        with ExitStack() as held:
            held.enter_context(others_kept_out)
            self.connection = held.enter_context(engine.connect())
            # A deferred transaction that reads and then writes fails at once, whatever the timeout.
            self.connection.exec_driver_sql("BEGIN IMMEDIATE")
            self._held = held.pop_all()

    @property
    def has_room(self) -> bool:
        return self._members < _LARGEST_BATCH and self._fault is None

    @contextmanager
    def member(self) -> Iterator[None]:
        self._members += 1
        savepoint = f"member_{self._members}"
        try:
            self.connection.exec_driver_sql(f"SAVEPOINT {savepoint}")
            yield
        except BaseException as error:
            try:
                self.connection.exec_driver_sql(f"ROLLBACK TO {savepoint}")
            except Exception:  # On a full disk, SQLite may have given up the whole transaction.
                self._fault = error
            raise

    def close(self) -> None:
        try:
            with self._held:
                if self._fault:
                    raise self._fault
                self.connection.commit()
        except BaseException as error:
            self.outcome.set_exception(error)
        else:
            self.outcome.set_result(None)
