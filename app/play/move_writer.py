"""Saves moves in batches: those that arrive while one commit is being made share the next.

A thread and a commit for each move spent more time waiting for the interpreter and the disk than playing.
"""

import asyncio
import logging
from collections.abc import Sequence

from fastapi.concurrency import run_in_threadpool

from app.engine.errors import Refusal
from app.platform.database.connection import Database, LockHeld, Outage
from app.play import steps
from app.play.hooks import Hooks
from app.play.steps import QueuedStep
from app.play.store import SavedGame

_Outcome = SavedGame | Refusal | None  # None if its batch failed, and it must be tried alone.

_LARGEST_BATCH = 32

_log = logging.getLogger(__name__)


class MoveWriter:
    def __init__(self, database: Database, hooks: Hooks) -> None:
        self._database, self._hooks = database, hooks
        self._waiting: list[tuple[QueuedStep, asyncio.Future[_Outcome]]] = []
        self._writing: asyncio.Task[None] | None = None

    async def write(self, queued: QueuedStep) -> SavedGame:
        """Returns once the step is on disk."""
        written: asyncio.Future[_Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((queued, written))
        if self._writing is None or self._writing.done():
            self._writing = asyncio.create_task(self._write_all())
        outcome = await written
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome or await run_in_threadpool(self._alone, queued)

    async def _write_all(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting[:_LARGEST_BATCH], self._waiting[_LARGEST_BATCH:]
            try:
                # Not on the threads of requests, which other work may have filled.
                outcomes = await asyncio.to_thread(self._together, [queued for queued, _ in batch])
            except Outage as outage:
                batch, self._waiting = batch + self._waiting, []  # Or they would wait as long again.
                outcomes = [outage] * len(batch)
            for (_, written), outcome in zip(batch, outcomes, strict=True):
                if not written.done():
                    written.set_result(outcome)

    def _together(self, batch: list[QueuedStep]) -> Sequence[_Outcome]:
        try:
            with self._database.writing_for_many() as records:
                return steps.take_all(records, self._hooks, batch)
        except Outage:
            raise
        except Exception as fault:
            # A lock that is held, or a fault in one move, must not hold up or spoil the others.
            if not isinstance(fault, LockHeld):
                _log.exception("Moves that arrived together will be made one by one.")
            return [None] * len(batch)

    def _alone(self, queued: QueuedStep) -> SavedGame:
        with self._database.writing() as records:
            return steps.take(records, self._hooks, queued)
