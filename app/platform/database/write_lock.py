"""Makes SQLite's writers take turns. Left to SQLite, those who wait sleep ever longer, and some starve."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

_POLL_SECONDS = 0.001


class WriteLock:
    """Lets in one thread of one process at a time."""

    def __init__(self, database_file: Path) -> None:
        # Not the database itself: closing any handle on that would drop SQLite's own locks.
        self._file = Path(f"{database_file}-lock")
        self._processes = FileLock(
            self._file,
            mode=0o600,
            thread_local=False,
            poll_interval=_POLL_SECONDS,
            on_acquired=self._hand_over,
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

    def _hand_over(self, handle: int) -> None:
        """Gives a lock file that root made to the database's owner, who would otherwise be locked out."""
        if sys.platform != "win32" and os.geteuid() == 0:
            with suppress(OSError):
                os.fchown(handle, self._file.parent.stat().st_uid, -1)
