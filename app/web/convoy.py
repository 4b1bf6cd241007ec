"""Moves that arrive together are made together: by one thread, in one transaction.

A thread for each move spent more time handing over the interpreter than playing.
"""

import asyncio
import logging
from collections.abc import Sequence

from fastapi.concurrency import run_in_threadpool

from app.rules.errors import Refusal
from app.store import steps
from app.store.database import Database, LockHeld, Outage
from app.store.games import SavedGame
from app.store.steps import Asked

Arrival = SavedGame | Refusal | None  # None if the convoy fell through, and each must make its own way.

_LONGEST = 32
_TURNS_FROM_SOCKET_TO_ROUTE = 2  # Of the event loop.

_log = logging.getLogger(__name__)


class Convoys:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: list[tuple[Asked, asyncio.Future[Arrival]]] = []
        self._driver: asyncio.Task[None] | None = None

    async def take(self, asked: Asked) -> SavedGame:
        """Returns once the step is on disk."""
        awaited: asyncio.Future[Arrival] = asyncio.get_running_loop().create_future()
        self._waiting.append((asked, awaited))
        if self._driver is None or self._driver.done():
            self._driver = asyncio.create_task(self._drive())
        arrival = await awaited
        if isinstance(arrival, Refusal):
            raise arrival
        return arrival or await run_in_threadpool(self._alone, asked)

    async def _drive(self) -> None:
        while self._waiting:
            await self._gather()
            convoy, self._waiting = self._waiting[:_LONGEST], self._waiting[_LONGEST:]
            try:
                # Not in the pool of request threads, which those who wait for searches may have filled.
                arrivals = await asyncio.to_thread(self._together, [asked for asked, _ in convoy])
            except Outage as outage:
                convoy, self._waiting = convoy + self._waiting, []  # Or they would wait as long again.
                arrivals = [outage] * len(convoy)
            for (_, awaited), arrival in zip(convoy, arrivals, strict=True):
                if not awaited.done():
                    awaited.set_result(arrival)

    async def _gather(self) -> None:
        """Lets the last convoy's answers go out, and requests that have already arrived join the next."""
        counted = 0
        while counted < len(self._waiting) < _LONGEST:
            counted = len(self._waiting)
            for _ in range(_TURNS_FROM_SOCKET_TO_ROUTE):
                await asyncio.sleep(0)

    def _together(self, convoy: list[Asked]) -> Sequence[Arrival]:
        try:
            with self._database.writing_for_many() as records:
                return steps.take_all(records, convoy)
        except Outage:
            raise
        except Exception as fault:
            # A lock that is held, or a fault in one move, must not hold up or spoil the others.
            if not isinstance(fault, LockHeld):
                _log.exception("Moves that arrived together will be made one by one.")
            return [None] * len(convoy)

    def _alone(self, asked: Asked) -> SavedGame:
        with self._database.writing() as records:
            return steps.take(records, asked)
