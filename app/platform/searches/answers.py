"""Gives requests the answers of searches. A search runs only while somebody wants it.

Requests from one IP address share a search that is under way. Other addresses start their own, so that
nobody waits or is refused because of someone else's limits. Finished answers are shared by all.
"""

import asyncio
import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Hashable, MutableMapping
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, cast

from anyio import from_thread, to_thread
from cachetools import TLRUCache
from starlette.requests import ClientDisconnect
from starlette.types import Receive

from app.engine.errors import Busy
from app.engine.reason import Reason
from app.engine.solving.clock import SearchClock
from app.platform import metrics
from app.platform.rates import Rates
from app.platform.searches.loader import SolverLoader
from app.platform.searches.pool import SearchPool
from app.platform.searches.search_queue import Client

T = TypeVar("T")

THE_SITE = Client("the site")  # Its searches have their own pool, and count against no rate limit.
MOST_WAITING = 48  # Enough searches for a classroom to ask at once.
LINGER_SECONDS = 10  # How long a search outlives its last request, for a page that asks again.

_MOST_WAITING_FOR_SITE = 16
_MOST_JOINERS = 64  # Requests that wait for a search which another request began. Each holds a thread.
_MOST_KEPT = 256
_WATCH_SECONDS = 1

_log = logging.getLogger(__name__)


class Unanswered(Busy):
    """A search outlasted its request. It goes on for a while, and may be asked for again."""

    def __init__(self, seconds: float, why: Reason | str = "") -> None:
        super().__init__(why)
        self.seconds = seconds  # How long the search has run so far.


class WarmingUp(Unanswered):
    def __init__(self) -> None:
        super().__init__(0, Reason("solver_starting"))


@dataclass(frozen=True)
class Search(Generic[T]):
    key: Hashable  # The same for all searches that would give the same answer.
    work: Callable[[], T]  # It may be cut short and run again, so it must store nothing.
    keep_seconds: float = 0  # How long the answer is reused. It expires, since it may be "don't know".
    needs_kernels: bool = True


class _Kept(NamedTuple):
    answer: Any
    seconds: float


@dataclass(eq=False)
class _UnderWay:
    task: asyncio.Task[Any] = field(init=False)
    clock: SearchClock = field(default_factory=SearchClock)
    waiters: int = 0
    ending: asyncio.TimerHandle | None = None  # Cancels the search, unless a request comes back for it.


class Answers:
    """Starts, shares and keeps searches. Its state changes only on the event loop, and so needs no lock."""

    def __init__(self, runs_per_player: int, rates: Rates) -> None:
        self._rates = rates
        self._loader = SolverLoader()
        self._visitors_pool = SearchPool(runs_per_player, MOST_WAITING)
        self._site_pool = SearchPool(1, _MOST_WAITING_FOR_SITE)
        self._under_way: dict[tuple[Hashable, str], _UnderWay] = {}
        self._kept: MutableMapping[Hashable, _Kept] = TLRUCache(_MOST_KEPT, _expiry)
        self._joiners = Counter[SearchPool]()
        self._closed = threading.Event()

    @property
    def is_ready(self) -> bool:
        return self._loader.outcome.done()

    @property
    def is_idle(self) -> bool:
        return self.is_ready and not self._under_way

    @property
    def fault(self) -> str | None:
        """Why the solver makes no progress, if it makes none."""
        if self.is_ready and not self._loader.outcome.result():
            return "The solver could not be loaded."
        is_stalled = self._visitors_pool.is_stalled or self._site_pool.is_stalled
        return "A search has stalled. Restart the server." if is_stalled else None

    def start(self) -> None:
        self._loader.start()
        threading.Thread(target=self._watch, name="solver-watch", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        for part in (self._loader, self._visitors_pool, self._site_pool):
            part.close()

    def get(self, search: Search[T], client: Client, patience: float, receive: Receive) -> T:
        """Gives the answer, waiting at most `patience` seconds. `receive` says if the client leaves."""
        return from_thread.run(self._get, search, client, patience, receive)

    async def _get(self, search: Search[T], client: Client, patience: float, receive: Receive) -> T:
        if kept := self._kept.get(search.key):
            return cast(T, kept.answer)
        shared = self._under_way.get((search.key, client.address))
        if shared is None or shared.task.done() or shared.task.cancelling():
            shared = self._begin(search, client)
        await self._wait(shared, self._pool_of(client), patience, receive)
        if not shared.task.done():
            raise Unanswered(shared.clock.seconds) if self.is_ready else WarmingUp
        if shared.task.cancelled():
            raise Busy
        return cast(T, shared.task.result())

    def _pool_of(self, client: Client) -> SearchPool:
        return self._site_pool if client is THE_SITE else self._visitors_pool

    def _begin(self, search: Search[Any], client: Client) -> _UnderWay:
        if client is not THE_SITE:
            self._rates.check("milliseconds of searching", client.address)
            self._rates.spend("searches", client.address)
        key, shared = (search.key, client.address), _UnderWay()

        def forget(_task: object) -> None:
            if self._under_way.get(key) is shared:
                del self._under_way[key]

        self._under_way[key] = shared
        shared.task = asyncio.create_task(self._run(search, client, shared))
        shared.task.add_done_callback(forget)
        metrics.time_search(shared.task)
        return shared

    async def _run(self, search: Search[T], client: Client, shared: _UnderWay) -> T:
        work = search.work if client is THE_SITE else partial(self._metered, search.work, client.address)
        ready = asyncio.wrap_future(self._loader.outcome) if search.needs_kernels else asyncio.sleep(0)
        answer = await self._pool_of(client).run(client, work, ready, partial(setattr, shared, "clock"))
        if search.keep_seconds:
            self._kept[search.key] = _Kept(answer, search.keep_seconds)
        return answer

    def _metered(self, work: Callable[[], T], address: str) -> T:
        """Runs on the search's own thread, and charges its processor time to the address."""
        self._rates.check("milliseconds of searching", address)  # It may have run out during the wait.
        started = time.thread_time()
        try:
            return work()
        finally:
            seconds = time.thread_time() - started
            self._rates.charge("milliseconds of searching", address, round(seconds * 1000))
            metrics.SEARCH_WORK.inc(seconds)

    async def _wait(self, shared: _UnderWay, pool: SearchPool, patience: float, receive: Receive) -> None:
        is_joiner, linger = shared.waiters > 0, LINGER_SECONDS
        if is_joiner and self._joiners[pool] >= _MOST_JOINERS:
            return
        if shared.ending:
            shared.ending.cancel()
        shared.waiters += 1
        self._joiners[pool] += is_joiner
        leaving = asyncio.create_task(_until_client_leaves(receive))
        threads = to_thread.current_default_thread_limiter()
        threads.total_tokens += 1  # This request's thread only waits, so allow others one more.
        try:
            await asyncio.wait([shared.task, leaving], timeout=patience, return_when=asyncio.FIRST_COMPLETED)
            if leaving.done():
                linger = 0
                raise leaving.exception() or ClientDisconnect
        finally:
            threads.total_tokens -= 1
            leaving.cancel()
            self._joiners[pool] -= is_joiner
            shared.waiters -= 1
            if not shared.waiters and not shared.task.done():
                shared.ending = asyncio.get_running_loop().call_later(linger, shared.task.cancel)

    def _watch(self) -> None:
        reported = None
        while not self._closed.wait(_WATCH_SECONDS):
            if fault := self.fault:
                metrics.SOLVER_STALL.inc(_WATCH_SECONDS)
                if fault != reported:
                    _log.error(fault)
            reported = fault


def _expiry(_key: Hashable, kept: _Kept, now: float) -> float:
    return now + kept.seconds


async def _until_client_leaves(receive: Receive) -> None:
    while (await receive())["type"] != "http.disconnect":
        pass
