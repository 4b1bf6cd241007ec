"""Runs visitors' searches in turns. Each has a thread, which sleeps inside `search_time` between turns."""

import queue
import threading
import time
from concurrent.futures import InvalidStateError
from contextlib import suppress

from app.analysis.clock import timed_by
from app.analysis.turns import Job, Turns

TURN_SECONDS = 0.1
# A search that is starved of the processor still answers, with what it has, within so many times its budget.
_MOST_STRETCH = 8


class _Unwound(BaseException):
    """Ends a search from within. It is no Exception, so that no search can catch it by mistake."""


class Line:
    def __init__(self, at_once: int, capacity: int) -> None:
        self._turns = Turns(at_once, capacity)
        self._threads = at_once + self._turns.most_under_way
        self._to_begin: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._begun: dict[Job, float] = {}  # When each one's turn began, by its thread's clock.
        self._lock = threading.RLock()  # Cancelling a job calls `_leave` at once.
        self._is_open = False

    def __len__(self) -> int:
        return len(self._turns.jobs)

    def open(self) -> None:
        """Its threads take their priority from the caller's."""
        for _ in range(self._threads):
            threading.Thread(target=self._work, name="search", daemon=True).start()
        with self._lock:
            self._is_open = True
            self._give_turns()

    def join(self, job: Job) -> None:
        """If the line is full, this job or another is cancelled."""
        with self._lock:
            self._drop_unwanted()
            job.future.add_done_callback(lambda _: self._leave(job))
            if surplus := self._turns.admit(job):
                surplus.future.cancel()
            self._give_turns()

    def close(self) -> None:
        with self._lock:
            self._is_open = False
            for job in list(self._turns.jobs):
                job.future.cancel()
        for _ in range(self._threads):
            self._to_begin.put(None)

    def _leave(self, job: Job) -> None:
        """A job that has a thread keeps its turn, and its room, until it has unwound."""
        with self._lock:
            job.resumed.set()
            if job not in self._begun and job in self._turns.jobs:
                self._turns.jobs.remove(job)

    def _drop_unwanted(self) -> None:
        now = time.monotonic()
        for job in [job for job in self._turns.jobs if job.wanted_until < now]:
            job.future.cancel()

    def _give_turns(self) -> None:
        self._drop_unwanted()
        while self._is_open and (job := self._turns.next()):
            job.turn_over_at = time.monotonic() + TURN_SECONDS * _MOST_STRETCH
            if job in self._begun:
                job.resumed.set()
            else:
                self._begun[job] = 0
                self._to_begin.put(job)

    def _work(self) -> None:
        while job := self._to_begin.get():
            self._run(job)

    def _run(self, job: Job) -> None:
        worked = self._begun[job] = time.thread_time()
        started = time.monotonic()

        def clock() -> float:
            self._between_spells(job)
            return max(time.thread_time() - worked, (time.monotonic() - started) / _MOST_STRETCH)

        with suppress(_Unwound, InvalidStateError), timed_by(clock):
            try:
                if not job.future.done():
                    job.future.set_result(job.work())
            except Exception as error:
                job.future.set_exception(error)
        with self._lock:
            self._turns.charge(job.client, time.thread_time() - self._begun.pop(job))
            job.is_running = False
            if job.future.done():
                self._leave(job)
            self._give_turns()

    def _between_spells(self, job: Job) -> None:
        now = time.thread_time()
        if now - self._begun[job] >= TURN_SECONDS or time.monotonic() > job.turn_over_at:
            self._await_next_turn(job, now)
        if job.future.done():
            raise _Unwound

    def _await_next_turn(self, job: Job, now: float) -> None:
        with self._lock:
            if job.future.done() or not self._turns.pause(job):
                raise _Unwound
            self._turns.charge(job.client, now - self._begun[job])
            self._begun[job] = now
            job.is_running = False
            job.resumed.clear()
            self._give_turns()
        job.resumed.wait()
