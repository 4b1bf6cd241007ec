"""Saves steps in batches: those that arrive while one commit is being made share the next.

With a thread and a commit for each move, waiting for the interpreter and the disk takes most of the time.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Sequence
from datetime import datetime, tzinfo
from typing import NamedTuple

from fastapi.concurrency import run_in_threadpool

from app.engine.errors import Refusal
from app.engine.game import Step
from app.platform.database.connection import Database, LockHeld, Outage, Records
from app.platform.rates import Rates, TooFast
from app.play import limits, steps, store
from app.play.players import presses
from app.play.players import store as players
from app.play.players.store import Player
from app.play.saved_game import SavedGame

_Outcome = SavedGame | Refusal | None  # None if the step needs a transaction of its own.
_LARGEST_BATCH = 32
_log = logging.getLogger(__name__)


class QueuedStep(NamedTuple):
    token: str | None
    game_id: str
    revision: int
    step: Step
    now: datetime
    zone: tzinfo
    press: str = ""
    address: str = ""


class MoveWriter:
    def __init__(self, database: Database, rates: Rates) -> None:
        self._database, self._rates = database, rates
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
                # Those who wait are refused too, or each batch would wait for the same timeout.
                batch, self._waiting = batch + self._waiting, []
                outcomes = [outage] * len(batch)
            for (_, written), outcome in zip(batch, outcomes, strict=True):
                if not written.done():
                    written.set_result(outcome)

    def _together(self, batch: list[QueuedStep]) -> Sequence[_Outcome]:
        try:
            with self._database.writing_for_many() as records:
                return self._take_all(records, batch)
        except Outage:
            raise
        except Exception as fault:
            # A lock, a limit or a fault that concerns one step must not hold up or spoil the others.
            if not isinstance(fault, LockHeld | TooFast):
                _log.exception("Moves that arrived together will be made one by one.")
            return [None] * len(batch)

    def _take_all(self, records: Records, batch: list[QueuedStep]) -> list[_Outcome]:
        """Locks, loads and saves with one statement each for the whole batch."""
        owners = players.lock_all(records, [queued.token for queued in batch])
        saved = store.among(records, [queued.game_id for queued in batch])
        steps_by = Counter(owners)
        outcomes: list[_Outcome] = [None] * len(batch)
        changes, pressed = [], []
        for place, (queued, player) in enumerate(zip(batch, owners, strict=True)):
            # One player's steps can affect each other, so if there are several, each is saved alone.
            if player and steps_by[player] == 1 and (stored := saved.get((player.id, queued.game_id))):
                try:
                    game = outcomes[place] = self._stepped(records, player, stored, queued)
                except TooFast:
                    raise  # It has written, so the transaction must be undone.
                except Refusal as refusal:
                    outcomes[place] = refusal
                else:
                    changes.append((stored, game, queued.now))
                    pressed.append((player, queued.press))
        store.save_all(records, changes)
        presses.remember(records, pressed)
        return outcomes

    def _alone(self, queued: QueuedStep) -> SavedGame:
        with self._database.writing() as records:
            player = players.find(records, queued.token, lock=True)
            stored = store.get(records, player, queued.game_id)
            assert player, "only a player has games"
            game = self._stepped(records, player, stored, queued)
            presses.remember(records, [(player, queued.press)])
            return store.save(records, stored, game, queued.now)

    def _stepped(self, records: Records, player: Player, game: SavedGame, queued: QueuedStep) -> SavedGame:
        presses.require_new(player, queued.press)
        with limits.counting(records, self._rates, queued.address):
            return steps.stepped(records, player, game, queued.revision, queued.step, queued.now, queued.zone)
