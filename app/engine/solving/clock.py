"""The clock that searches keep their budgets by. Reading it never waits and never raises."""

import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# On a busy machine, a search gives what it has after this many times its budget of real time.
_MOST_STRETCH = 8
_LONGER_THAN_ANY_BUDGET = 3600

_reader: ContextVar[Callable[[], float]] = ContextVar("reader", default=time.perf_counter)


def search_time() -> float:
    """The time in seconds, for deadlines. It comes from the running `SearchClock`, or else `perf_counter`.

    A search that could take long must have a deadline, and read this at least every tenth of a second or so.
    """
    return _reader.get()()


class SearchClock:
    """Counts one search's processor time.

    Once its time `is_up` it races ahead, so that the search meets each deadline and returns in the usual way.
    """

    def __init__(self, most_seconds: float = math.inf) -> None:
        self.is_up = False
        self.seconds = 0.0  # As last read, before its time was up.
        self.worked_seconds = 0.0
        self._most_seconds = most_seconds
        self._raced_seconds = 0
        self._started_at = self._read_at = time.monotonic()
        self._thread_start = 0.0

    @property
    def silent_seconds(self) -> float:
        """How long ago the search last gave a sign of progress."""
        return time.monotonic() - self._read_at

    @contextmanager
    def running(self) -> Iterator[None]:
        """Makes it the clock of this thread."""
        self._started_at = self._read_at = time.monotonic()
        self._thread_start = time.thread_time()
        token = _reader.set(self._read)
        try:
            yield
        finally:
            _reader.reset(token)
            self.worked_seconds = time.thread_time() - self._thread_start

    def _read(self) -> float:
        if self.is_up or self.seconds > self._most_seconds:
            self.is_up = True
            self._raced_seconds += _LONGER_THAN_ANY_BUDGET
        else:
            self._read_at, self.worked_seconds = time.monotonic(), time.thread_time() - self._thread_start
            self.seconds = max(self.worked_seconds, (self._read_at - self._started_at) / _MOST_STRETCH)
        return self.seconds + self._raced_seconds
