"""Makes SQLite's writers take turns. Left to SQLite, whoever has waited longest retries least often."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from filelock import FileLock, Timeout

from app.platform.database import sqlite_files

_POLL_SECONDS = 0.001


class WriteLock:
    """Lets in one thread of one process at a time."""

    def __init__(self, database_file: Path) -> None:
        # Locking the database's own file would not do: closing any handle on it drops SQLite's locks.
        self._file = sqlite_files.lock_of(database_file)
        self._processes = FileLock(
            self._file,
            mode=sqlite_files.mode_like(database_file),
            thread_local=False,
            poll_interval=_POLL_SECONDS,
            on_acquired=partial(sqlite_files.give_to_owner_of, database_file),
        )
        self._threads = threading.Lock()

    @contextmanager
    def held(self, patience_seconds: float) -> Iterator[None]:
        deadline = time.monotonic() + patience_seconds
        if not self._threads.acquire(timeout=patience_seconds):
            raise TimeoutError("too many writes are waiting")
        try:
            with self._processes.acquire(max(0, deadline - time.monotonic())):
                yield
        except Timeout:
            raise TimeoutError(f"another process is holding {self._file.name}") from None
        finally:
            self._threads.release()
