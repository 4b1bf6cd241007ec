"""Whose search runs next: that of whoever has had least of the solver lately.

Every search gets a first turn, which is enough for most. A longer one keeps a large table even while it is
paused, so only a few may be under way. Any other is unwound, and begins afresh when there is room.
"""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, NamedTuple

_HALF_LIFE_SECONDS = 10
_NEGLIGIBLE_SECONDS = 0.01


class Client(NamedTuple):
    """Addresses take turns, and so do the players behind one address."""

    address: str
    player: str = ""


@dataclass(eq=False)
class Job:
    client: Client
    work: Callable[[], Any]
    # It stays pending while the job runs, so that cancelling it drops the job at any stage.
    future: Future[Any] = field(default_factory=Future)
    wanted_until: float = math.inf  # By `time.monotonic`.
    turn_over_at: float = math.inf  # Likewise, however little of the processor the turn has had.
    is_running: bool = False
    is_long: bool = False  # One turn was not enough.
    is_under_way: bool = False  # It is long, and has room to be paused.
    resumed: threading.Event = field(default_factory=threading.Event)


class Turns:
    """The line of visitors' searches. It only decides: the pool locks it, and does the running."""

    def __init__(self, at_once: int, capacity: int) -> None:
        self.jobs: list[Job] = []  # The oldest first.
        self.most_under_way = at_once + 2
        self._at_once = at_once
        self._capacity = capacity
        self._used: dict[str | Client, float] = {}
        self._faded_at = time.monotonic()

    def admit(self, job: Job) -> Job | None:
        """Gives the job that must go if the line is full: the newest of whoever has the most in it."""
        self.jobs.append(job)
        if len(self.jobs) <= self._capacity:
            return None
        by_address = Counter(other.client.address for other in self.jobs)
        by_player = Counter(other.client for other in self.jobs)
        surplus = max(
            reversed(self.jobs), key=lambda other: (by_address[other.client.address], by_player[other.client])
        )
        self.jobs.remove(surplus)
        return surplus

    def next(self) -> Job | None:
        """Gives a job its turn, if one may run now."""
        if sum(job.is_running for job in self.jobs) >= self._at_once:
            return None
        under_way = self._under_way()
        able = (job for job in self.jobs if not job.is_running and self._fits(job, under_way))
        if job := min(able, key=self._claim, default=None):
            job.is_running, job.is_under_way = True, job.is_long
        return job

    def pause(self, job: Job) -> bool:
        """Ends the turn of a job that needs more. Says whether it has room to keep what it has found."""
        job.is_long = True
        job.is_under_way = self._fits(job, self._under_way())
        return job.is_under_way

    def charge(self, client: Client, seconds: float) -> None:
        now = time.monotonic()
        if now > self._faded_at + 1:
            share, self._faded_at = 0.5 ** ((now - self._faded_at) / _HALF_LIFE_SECONDS), now
            faded = ((who, used * share) for who, used in self._used.items())
            self._used = {who: used for who, used in faded if used > _NEGLIGIBLE_SECONDS}
        for who in (client.address, client):
            self._used[who] = self._used.get(who, 0) + seconds

    def _under_way(self) -> list[Client]:
        return [job.client for job in self.jobs if job.is_under_way]

    def _fits(self, job: Job, under_way: list[Client]) -> bool:
        """A player leaves room for a neighbour, and an address for a stranger."""
        if job.is_under_way or not job.is_long:
            return True
        return (
            under_way.count(job.client) < self._at_once
            and sum(client.address == job.client.address for client in under_way) <= self._at_once
            and len(under_way) < self.most_under_way
        )

    def _claim(self, job: Job) -> tuple[float, float, bool]:
        return self._used.get(job.client.address, 0), self._used.get(job.client, 0), job.is_long
