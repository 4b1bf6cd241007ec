"""Searches whose answer is the same for all who ask: each runs once, and the latest are remembered."""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import Future, wait
from typing import Any, Generic, TypeVar

from app.analysis.pool import SearchPool

T = TypeVar("T")
Report = Callable[[float], None]

_REMEMBERED = 256
# Well below the server's 40 request threads, so that waiting for searches cannot hold up moves.
_MOST_WAITERS = 16


class Search(Generic[T]):
    def __init__(self, pool: SearchPool, work: Callable[[Report], T]) -> None:
        self.progress = 0.0
        self.future: Future[T] = pool.submit(work, self._report)

    @property
    def failed(self) -> bool:
        return self.future.done() and (self.future.cancelled() or self.future.exception() is not None)

    def _report(self, progress: float) -> None:
        self.progress = progress


class Searches:
    def __init__(self, pool: SearchPool) -> None:
        self._pool = pool
        self._known: OrderedDict[Hashable, Search[Any]] = OrderedDict()
        self._lock = threading.Lock()
        self._waiters = threading.Semaphore(_MOST_WAITERS)

    def find(self, key: Hashable, work: Callable[[Report], T], before_start: Callable[[], None]) -> Search[T]:
        """The search known by `key`, started now if there is none. `before_start` may refuse."""
        with self._lock:
            if key not in self._known or self._known[key].failed:
                before_start()
                self._known[key] = Search(self._pool, work)
                if len(self._known) > _REMEMBERED:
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
        return search.future.result() if search.future.done() else None
