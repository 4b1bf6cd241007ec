"""The long-lived parts of one worker. None holds anything that a restart would lose."""

from collections.abc import Callable
from datetime import UTC, datetime

from app.analysis.winnable import WinnableDeals
from app.settings import Settings
from app.store.chores import Caretaker
from app.store.database import Database
from app.web.metrics import DATABASE_FAILURES
from app.web.move_writer import MoveWriter
from app.web.rates import Rates
from app.web.searches.answers import Answers


def _utc_now() -> datetime:
    return datetime.now(UTC)


class Site:
    def __init__(self, settings: Settings, clock: Callable[[], datetime] = _utc_now) -> None:
        self.settings = settings
        self.clock = clock
        self.database = Database(settings.database_url, on_outage=DATABASE_FAILURES.inc)
        self.caretaker = Caretaker(self.database)
        self.move_writer = MoveWriter(self.database)
        self.winnable_deals = WinnableDeals()
        self.rates = Rates(settings.rate_limit)
        self.answers = Answers(settings.search_threads, self.rates)

    def close(self) -> None:
        self.answers.close()
        self.caretaker.close()
        self.database.close()
