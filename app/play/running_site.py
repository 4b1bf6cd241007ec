"""The long-lived parts of the site in one process. None holds anything that a restart would lose."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple

from app.games.winnable import WinnableDeals
from app.platform.database.connection import Database
from app.platform.metrics import DATABASE_FAILURES
from app.platform.rates import Rates
from app.platform.searches.answers import Answers
from app.platform.settings import Settings
from app.play.caretaker import Caretaker
from app.play.move_writer import MoveWriter


class Chore(NamedTuple):
    """Work that each server repeats by itself."""

    work: Callable[["Site", Callable[[], bool]], object]  # Its second argument says when to stop early.
    seconds: float = 60  # Between rounds. Chores with the same interval share a thread.


def _utc_now() -> datetime:
    return datetime.now(UTC)


class Site:
    def __init__(self, settings: Settings, clock: Callable[[], datetime] = _utc_now) -> None:
        self.settings = settings
        self.clock = clock
        self.database = Database(settings.database_url, on_outage=DATABASE_FAILURES.inc)
        self.rates = Rates(settings.rate_limit)
        self.move_writer = MoveWriter(self.database, self.rates)
        self.winnable_deals = WinnableDeals()
        self.answers = Answers(settings.search_threads, self.rates)
        self._caretakers: list[Caretaker] = []

    def start_chores(self, chores: Sequence[Chore]) -> None:
        for seconds in {chore.seconds for chore in chores}:
            work = [partial(chore.work, self) for chore in chores if chore.seconds == seconds]
            self._caretakers.append(Caretaker(work, seconds))

    def hurry_chores(self) -> None:
        for caretaker in self._caretakers:
            caretaker.wake()

    def close(self) -> None:
        self.answers.close()
        for caretaker in self._caretakers:
            caretaker.close()
        self.database.close()
