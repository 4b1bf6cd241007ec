"""The threads that searches run on."""

import asyncio
import math
import os
import sys
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from app.engine.solving.clock import SearchClock
from app.platform.searches.search_queue import Client, SearchQueue

T = TypeVar("T")

SHORT_RUN_SECONDS = 0.3  # Of processor time: enough for nearly every hint.
STALL_SECONDS = 30

_NICENESS = 10


class SearchPool:
    def __init__(self, runs_per_player: int, most_waiting: int) -> None:
        self.queue = SearchQueue(runs_per_player, most_waiting)
        self._threads = ThreadPoolExecutor(self.queue.most_running, "search", lower_priority)
        self._running: set[SearchClock] = set()

    @property
    def is_stalled(self) -> bool:
        """Whether a search has held a thread for a long time without making progress."""
        return any(clock.silent_seconds > STALL_SECONDS for clock in self._running.copy())

    async def run(
        self,
        client: Client,
        work: Callable[[], T],
        ready: Awaitable[object],
        on_start: Callable[[SearchClock], None] = lambda _: None,
    ) -> T:
        """Waits for `ready` and for its turn, and then does `work`. Cancelling the task ends the search."""
        with self.queue.joined(client) as entry:
            await ready
            while True:
                async with self.queue.turn(entry) as run:
                    clock = SearchClock(SHORT_RUN_SECONDS if run == "short" else math.inf)
                    on_start(clock)
                    try:
                        answer = await asyncio.wrap_future(self._threads.submit(self._time, work, clock))
                        if not clock.is_up:
                            return answer
                    except Exception:
                        if not clock.is_up:
                            raise
                    finally:
                        clock.is_up = True  # Ends the search, if this task was cancelled.
                        self.queue.charge(client, clock.worked_seconds)

    def close(self) -> None:
        """Ends every search, and waits for none."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for clock in self._running.copy():
            clock.is_up = True

    def _time(self, work: Callable[[], T], clock: SearchClock) -> T:
        self._running.add(clock)
        try:
            with clock.running():
                return work()
        finally:
            self._running.remove(clock)


def lower_priority() -> None:
    """Lowers the priority of this thread and of whatever it starts. Only Linux can do that for one thread."""
    if sys.platform == "linux":
        with suppress(OSError):
            os.nice(_NICENESS)
