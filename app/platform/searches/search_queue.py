"""Decides whose search begins next. Only the event loop calls it, so it needs no lock.

A search can take much memory, so only a few at a time get a full run, which lasts until they finish.
One more may have a short run meanwhile, so that quick searches need not wait for slow ones.
A search that does not finish in its short run waits for a full run, and then starts again.
"""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Run = Literal["full", "short"]

_RECENT_SEARCHES = 200


class Client(NamedTuple):
    """Who asks for a search. IP addresses take turns, and so do the players behind one address."""

    address: str
    player: str = ""


@dataclass(eq=False)
class Entry:
    """A search in the queue, whether it is waiting or running."""

    client: Client
    task: asyncio.Task[Any]
    next_run: asyncio.Future[Run] | None = None  # Resolved when the search may begin.
    run: Run | None = None
    has_run: bool = False


class SearchQueue:
    """Allows `runs_per_player` full runs at once to a player, one more to an address, and two more in all."""

    def __init__(self, runs_per_player: int, most_waiting: int) -> None:
        self._runs_per_player = runs_per_player
        self._most_full_runs = runs_per_player + 2
        self.most_running = self._most_full_runs + 1
        self._capacity = runs_per_player + most_waiting
        self._entries: list[Entry] = []  # The oldest first.
        self._recent: deque[tuple[Client, float]] = deque(maxlen=_RECENT_SEARCHES)

    def __len__(self) -> int:
        return len(self._entries)

    @contextmanager
    def joined(self, client: Client) -> Iterator[Entry]:
        """Puts the current task in the queue. If the queue is full, this task or another is cancelled."""
        task = asyncio.current_task()
        assert task, "only a task can wait"
        self._entries.append(entry := Entry(client, task))
        if len(self._entries) > self._capacity:
            self._cancel_one()
        try:
            yield entry
        finally:
            if entry in self._entries:
                self._entries.remove(entry)

    @asynccontextmanager
    async def turn(self, entry: Entry) -> AsyncIterator[Run]:
        """Waits until the search may begin, and gives the kind of run that it may have."""
        entry.next_run = asyncio.get_running_loop().create_future()
        try:
            self._start_runs()
            yield await entry.next_run
        finally:
            entry.next_run, entry.run, entry.has_run = None, None, True
            self._start_runs()

    def charge(self, client: Client, seconds: float) -> None:
        self._recent.append((client, seconds))

    def _cancel_one(self) -> None:
        """Cancels the newest search of whoever has the most in the queue."""
        addresses = Counter(entry.client.address for entry in self._entries)
        players = Counter(entry.client for entry in self._entries)
        surplus = max(
            reversed(self._entries),
            key=lambda entry: (addresses[entry.client.address], players[entry.client]),
        )
        self._entries.remove(surplus)
        surplus.task.cancel()

    def _start_runs(self) -> None:
        """Starts every search that may begin. Clients who have used the solver least of late go first."""
        used: Counter[str | Client] = Counter()
        for client, seconds in self._recent:
            used.update(dict.fromkeys((client.address, client), round(seconds * 1000)))
        for entry in sorted(
            self._entries, key=lambda entry: (used[entry.client.address], used[entry.client])
        ):
            if entry.next_run and not entry.next_run.done() and (run := self._run_for(entry)):
                entry.run = run
                entry.next_run.set_result(run)

    def _run_for(self, entry: Entry) -> Run | None:
        running = [other.client for other in self._entries if other.run == "full"]
        if (
            running.count(entry.client) < self._runs_per_player
            and sum(client.address == entry.client.address for client in running) <= self._runs_per_player
            and len(running) < self._most_full_runs
        ):
            return "full"
        may_try = not entry.has_run and all(other.run != "short" for other in self._entries)
        return "short" if may_try else None
