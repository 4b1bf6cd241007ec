"""Searches whose answer is the same for all who ask: each runs once, and may be remembered for a while."""

import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, Generic, TypeVar

from app.analysis.pool import SearchPool

T = TypeVar("T")
Report = Callable[[float], None]

# Room for a classroom's worth at once, yet well below the server's 40 request threads, which moves need.
MOST_WAITING = 24
_MOST_REMEMBERED = 256


class Search(Generic[T]):
    def __init__(self, pool: SearchPool, work: Callable[[Report], T], keep_seconds: float) -> None:
        self.progress = 0.0
        self.future: Future[T] = pool.submit(work, self._report)
        self._kept_until = time.monotonic() + keep_seconds

    @property
    def is_spent(self) -> bool:
        """Whether to search afresh. An answer may be "don't know" only because the machine was busy."""
        if not self.future.done():
            return False
        failed = self.future.cancelled() or self.future.exception() is not None
        return failed or time.monotonic() > self._kept_until

    def _report(self, progress: float) -> None:
        self.progress = progress


class Searches:
    def __init__(self) -> None:
        self._known: OrderedDict[Hashable, Search[Any]] = OrderedDict()
        self._lock = threading.Lock()
        self._waiters = threading.Semaphore(MOST_WAITING)

    def find(self, key: Hashable, start: Callable[[], Search[T]]) -> Search[T]:
        """The search known by `key`, started now if there is none."""
        with self._lock:
            if key not in self._known or self._known[key].is_spent:
                self._known[key] = start()
                if len(self._known) > _MOST_REMEMBERED:
                    self._known.popitem(last=False)
            self._known.move_to_end(key)
            return self._known[key]

    def answer(self, search: Search[T], patience: float) -> T | None:
        """None if it has not come within `patience` seconds."""
        if self._waiters.acquire(blocking=False):
            try:
                wait([search.future], patience)
            finally:
                self._waiters.release()
        return search.future.result() if search.future.done() and not search.future.cancelled() else None
