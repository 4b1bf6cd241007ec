"""SQLite has one writer, and the others wait by sleeping, so an unlucky one starves. A queue is fairer."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

if sys.platform != "win32":
    import fcntl


class WriteQueue:
    def __init__(self, database_file: Path) -> None:
        self._threads = threading.Lock()
        # Not the database itself: closing any handle on that would drop SQLite's own locks.
        self._lock_file = f"{database_file}-lock"

    @contextmanager
    def turn(self, patience_seconds: float) -> Iterator[None]:
        """Waits for this process's other threads, and then for other processes.

        Only the first wait has a limit. Another process holds its turn for one transaction, or until it dies.
        """
        if not self._threads.acquire(timeout=patience_seconds):
            raise TimeoutError("too many writes are waiting")
        try:
            handle = os.open(self._lock_file, os.O_RDONLY | os.O_CREAT, 0o644)
            try:
                if sys.platform != "win32":
                    fcntl.flock(handle, fcntl.LOCK_EX)
                yield
            finally:
                os.close(handle)
        finally:
            self._threads.release()
