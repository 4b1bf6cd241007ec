"""Moves that arrive together are made together: by one thread, in one transaction.

A thread for each move spent more time handing over the interpreter than playing.
"""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar, cast

from fastapi.concurrency import run_in_threadpool

from app.rules.errors import Refusal
from app.store.database import Database, Outage, Records

T = TypeVar("T")
Work = Callable[[Records], T]

_LONGEST = 32
_ALONE = object()  # The convoy fell through, and each must make its own way.


class Convoys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Work[Any], asyncio.Future[object]]] = []
        self._driver: asyncio.Task[None] | None = None

    async def write(self, work: Work[T]) -> T:
        """Returns once it is on disk. `work` may be run twice, and may refuse only before it writes."""
        arrival = asyncio.get_running_loop().create_future()
        self._waiting.append((work, arrival))
        if self._driver is None or self._driver.done():
            self._driver = asyncio.create_task(self._drive())
        outcome = await arrival
        if isinstance(outcome, Refusal):
            raise outcome
        return await run_in_threadpool(self._alone, work) if outcome is _ALONE else cast(T, outcome)

    async def _drive(self) -> None:
        while self._waiting:
            convoy, self._waiting = self._waiting[:_LONGEST], self._waiting[_LONGEST:]
            try:
                # Not in the pool of request threads, which those who wait for searches may have filled.
                outcomes = await asyncio.to_thread(self._together, [work for work, _ in convoy])
            except Outage as outage:
                convoy, self._waiting = convoy + self._waiting, []  # Or they would wait as long again.
                outcomes = [outage] * len(convoy)
            for (_, arrival), outcome in zip(convoy, outcomes, strict=True):
                if not arrival.done():
                    arrival.set_result(outcome)
            await asyncio.sleep(
                0
            )  # Lets those answers be rendered before the next convoy wants the interpreter.

    def _together(self, works: list[Work[Any]]) -> list[object]:
        try:
            with self._database.writing_for_many() as records:
                return [_outcome_of(work, records) for work in works]
        except Outage:
            raise
        except (
            Exception
        ):  # A lock that is held, or a fault in one move, must not hold up or spoil the others.
            return [_ALONE] * len(works)

    def _alone(self, work: Work[T]) -> T:
        with self._database.writing() as records:
            return work(records)


def _outcome_of(work: Work[Any], records: Records) -> object:
    try:
        return work(records)
    except Refusal as refusal:
        return refusal
