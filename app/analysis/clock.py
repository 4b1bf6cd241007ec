"""The clock that searches keep their budgets by. Reading it is also where they take turns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from time import perf_counter

_clock: ContextVar[Callable[[], float]] = ContextVar("clock", default=perf_counter)


def search_time() -> float:
    """Seconds, for deadlines. Every loop of a search reads it between spells of at most about 0.1 s.

    In a visitor's search it counts that search's own processor time. It may pause while others have a turn,
    or unwind the search, to drop it or to run it afresh later: so hold no lock, and have no side effects.
    Anywhere else it is `perf_counter`.
    """
    return _clock.get()()


@contextmanager
def timed_by(clock: Callable[[], float]) -> Iterator[None]:
    token = _clock.set(clock)
    try:
        yield
    finally:
        _clock.reset(token)
