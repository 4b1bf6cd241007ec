"""Makes SQLite's writers take turns. Left to SQLite, whoever has waited longest retries least often."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import lock_descriptor, unlock_descriptor

from app.platform.database import sqlite_files

_POLL_SECONDS = 0.001
_FLAGS = os.O_RDWR | os.O_CREAT | (0 if sys.platform == "win32" else os.O_NOFOLLOW)


class WriteLock:
    """Lets in one thread of one process at a time. FileLock does the same, at thirty times the cost."""

    def __init__(self, database_file: Path) -> None:
        self._database_file = database_file
        # Locking the database's own file would not do: closing any handle on it drops SQLite's locks.
        self._file = sqlite_files.lock_of(database_file)
        self._mode = sqlite_files.mode_like(database_file)
        self._threads = threading.Lock()
        self._prepared: int | None = None  # The inode that has been given its mode and owner.

    @contextmanager
    def held(self, patience_seconds: float) -> Iterator[None]:
        deadline = time.monotonic() + patience_seconds
        if not self._threads.acquire(timeout=patience_seconds):
            raise TimeoutError("too many writes are waiting")
        try:
            with os.fdopen(os.open(self._file, _FLAGS, self._mode), "rb", buffering=0) as file:
                self._prepare(handle := file.fileno())
                while not lock_descriptor(handle, blocking=False):
                    if time.monotonic() > deadline:
                        raise TimeoutError(f"another process is holding {self._file.name}")
                    time.sleep(_POLL_SECONDS)
                try:
                    yield
                finally:
                    unlock_descriptor(handle)
        finally:
            self._threads.release()

    def _prepare(self, handle: int) -> None:
        if (inode := os.fstat(handle).st_ino) != self._prepared and sys.platform != "win32":
            with suppress(PermissionError):  # It belongs to another member of the group.
                os.fchmod(handle, self._mode)
            sqlite_files.give_to_owner_of(self._database_file, handle)
            self._prepared = inode
