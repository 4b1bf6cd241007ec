"""A lock between processes that is waited for in order, and not for ever.

The usual libraries poll, so that a busy process which takes the lock again at once starves the rest.
"""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import monotonic

if sys.platform != "win32":
    import fcntl


class FileLock:
    """For one thread at a time. On Windows it keeps nobody out."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._waiter: threading.Thread | None = None

    @contextmanager
    def held(self, patience_seconds: float) -> Iterator[None]:
        try:
            handle = os.open(self._path, os.O_RDONLY)
        except FileNotFoundError:
            handle = self._create()
        try:
            if sys.platform != "win32":
                self._acquire(handle, patience_seconds)
            yield
        finally:
            os.close(handle)

    def _create(self) -> int:
        """Whoever can read the file can hold the lock."""
        handle = os.open(self._path, os.O_RDONLY | os.O_CREAT, 0o600)
        if sys.platform != "win32" and os.geteuid() == 0:
            with suppress(OSError):  # A command run by root must not lock the folder's owner out.
                os.fchown(handle, self._path.parent.stat().st_uid, -1)
        return handle

    def _acquire(self, handle: int, patience_seconds: float) -> None:
        """`flock` has no time limit, so a thread does the waiting, on a copy of the handle.

        If we give up and close ours, that thread lets go of the lock as soon as it gets it.
        """
        with suppress(BlockingIOError):
            return fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        deadline = monotonic() + patience_seconds
        self._join_waiter(deadline)  # One that was given up on, so that they cannot pile up.
        self._waiter = threading.Thread(target=_lock_and_close, args=[os.dup(handle)], daemon=True)
        self._waiter.start()
        self._join_waiter(deadline)
        return fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)  # Ours by now, unless the thread failed.

    def _join_waiter(self, deadline: float) -> None:
        if self._waiter:
            self._waiter.join(deadline - monotonic())
            if self._waiter.is_alive():
                raise TimeoutError(f"another process is holding {self._path.name}")


def _lock_and_close(handle: int) -> None:
    with suppress(OSError):
        fcntl.flock(handle, fcntl.LOCK_EX)
    os.close(handle)
