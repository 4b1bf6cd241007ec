"""The long-lived parts of the site in one process. None holds anything that a restart would lose."""

from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial

from app.games.winnable import WinnableDeals
from app.platform.database.connection import Database
from app.platform.metrics import DATABASE_FAILURES
from app.platform.rates import Rates
from app.platform.searches.answers import Answers
from app.platform.settings import Settings
from app.play.caretaker import Caretaker
from app.play.hooks import Hooks
from app.play.move_writer import MoveWriter


def _utc_now() -> datetime:
    return datetime.now(UTC)


class Site:
    def __init__(self, settings: Settings, hooks: Hooks, clock: Callable[[], datetime] = _utc_now) -> None:
        self.settings = settings
        self.hooks = hooks
        self.clock = clock
        self.database = Database(settings.database_url, on_outage=DATABASE_FAILURES.inc)
        self.caretaker = Caretaker([partial(chore, self) for chore in hooks.chores])
        self.move_writer = MoveWriter(self.database, hooks)
        self.winnable_deals = WinnableDeals()
        self.rates = Rates(settings.rate_limit)
        self.answers = Answers(settings.search_threads, self.rates)

    def close(self) -> None:
        self.answers.close()
        self.caretaker.close()
        self.database.close()
