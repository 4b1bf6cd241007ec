"""Searches that requests wait for. One runs only while somebody wants it, and its answer may be kept.

A search under way is shared only within one address, which pays for it. So no one inherits another's place
in the line, or their refusal. Answers that are kept are shared by all, as are the site's own searches.
"""

import asyncio
import math
import threading
import time
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from anyio import from_thread, to_thread
from starlette.requests import ClientDisconnect
from starlette.types import Receive

from app.analysis.pool import THE_SITE, Busy, SearchPool
from app.analysis.turns import Client, Job
from app.web.metrics import time_search

T = TypeVar("T")
Report = Callable[[float], None]

MOST_WAITING = 48  # Searches. A classroom's worth at once, and some to spare.
LINGER_SECONDS = 10  # How long a search outlives its last request, for a page that asks again.
_MOST_JOINERS = 64  # Requests that wait for a search beside its first.
_MOST_REMEMBERED = 256


class Shared:
    """One search, for all who ask the same."""

    def __init__(self, client: Client, work: Callable[[Report], Any], keep_seconds: float) -> None:
        self.job = Job(client, partial(work, self._report), wanted_until=time.monotonic() + LINGER_SECONDS)
        self.keep_seconds = keep_seconds
        self.progress = 0.0
        self.waiters = 0

    def _report(self, progress: float) -> None:
        self.progress = max(self.progress, progress)  # It may have begun afresh.


@dataclass(frozen=True)
class Search(Generic[T]):
    """One request's hold on a search."""

    shared: Shared
    receive: Receive  # Tells when its client has left.

    @property
    def future(self) -> Future[T]:
        return self.shared.job.future

    @property
    def progress(self) -> float:
        return self.shared.progress


class Searches:
    def __init__(self, pool: SearchPool) -> None:
        self._pool = pool
        self._under_way: dict[tuple[Hashable, str], Shared] = {}
        # Not for ever: an answer may be "don't know".
        self._kept: OrderedDict[Hashable, tuple[Shared, float]] = OrderedDict()
        self._joiners = Counter[bool]()  # Of the site's own searches, and of visitors'.
        self._lock = threading.Lock()  # Never held while calling the pool, which calls `_ended`.

    def find(
        self,
        key: Hashable,
        client: Client,
        work: Callable[[Report], Any],
        keep_seconds: float = 0,
        before_starting: Callable[[], None] = lambda: None,
    ) -> Shared:
        """The search known by `key`, started now if there is none, unless `before_starting` raises."""
        with self._lock:
            if key in self._kept and time.monotonic() < self._kept[key][1]:
                self._kept.move_to_end(key)
                return self._kept[key][0]
            shared = self._under_way.get((key, client.address))
            if shared and _is_of_use(shared):
                shared.job.wanted_until = max(shared.job.wanted_until, time.monotonic() + LINGER_SECONDS)
                return shared
            before_starting()
            shared = self._under_way[key, client.address] = Shared(client, work, keep_seconds)
        shared.job.future.add_done_callback(lambda _: self._ended(key, shared))
        time_search(shared.job.future)
        self._pool.enter(shared.job)
        if shared.job.future.cancelled():
            raise Busy
        return shared

    def answer(self, search: Search[T], patience: float) -> T | None:
        """None if it has not come within `patience` seconds. Call it from a route's thread."""
        future = search.future
        if not future.done():
            with self._waiting_for(search.shared) as may_wait:
                if may_wait and patience > 0:
                    from_thread.run(_wait, future, search.receive, patience)
        return future.result() if future.done() and not future.cancelled() else None

    @contextmanager
    def _waiting_for(self, shared: Shared) -> Iterator[bool]:
        """Each waiting request holds a thread, so their number has a bound."""
        job, linger = shared.job, LINGER_SECONDS
        with self._lock:
            is_joiner, is_own = shared.waiters > 0, job.client is THE_SITE
            may_wait = not is_joiner or self._joiners[is_own] < _MOST_JOINERS
            self._joiners[is_own] += is_joiner
            shared.waiters += 1
            job.wanted_until = math.inf
        try:
            yield may_wait
        except ClientDisconnect:
            linger = 0
            raise
        finally:
            with self._lock:
                self._joiners[is_own] -= is_joiner
                shared.waiters -= 1
                if not shared.waiters:
                    job.wanted_until = time.monotonic() + linger

    def _ended(self, key: Hashable, shared: Shared) -> None:
        with self._lock:
            if self._under_way.get((key, shared.job.client.address)) is shared:
                del self._under_way[key, shared.job.client.address]
            if shared.keep_seconds and _has_answer(shared.job.future):
                self._kept[key] = shared, time.monotonic() + shared.keep_seconds
                if len(self._kept) > _MOST_REMEMBERED:
                    self._kept.popitem(last=False)


def _has_answer(future: Future[Any]) -> bool:
    return future.done() and not future.cancelled() and future.exception() is None


def _is_of_use(shared: Shared) -> bool:
    job = shared.job
    return _has_answer(job.future) if job.future.done() else time.monotonic() < job.wanted_until


async def _wait(future: Future[Any], receive: Receive, patience: float) -> None:
    """Until the future is done or patience runs out. Raises if the client leaves first."""
    loop, ended = asyncio.get_running_loop(), asyncio.Event()

    def wake(_: object) -> None:
        with suppress(RuntimeError):  # The server has stopped.
            loop.call_soon_threadsafe(ended.set)

    future.add_done_callback(wake)
    watches = [asyncio.create_task(ended.wait()), asyncio.create_task(_raise_on_leaving(receive))]
    threads = to_thread.current_default_thread_limiter()
    threads.total_tokens += 1  # Ours only waits, and must not be missed by a move.
    try:
        done, _ = await asyncio.wait(watches, timeout=patience, return_when=asyncio.FIRST_COMPLETED)
        for watch in done:
            watch.result()
    finally:
        threads.total_tokens -= 1
        for watch in watches:
            watch.cancel()


async def _raise_on_leaving(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
    raise ClientDisconnect
