"""A day's field: the first finishes of everyone who played its deal, and a player's place among them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from app.engine.rule_set import RuleSet
from app.features.daily import dates, store
from app.features.statistics.store import daily_streak
from app.platform.database.connection import Records
from app.play import finishes, zones
from app.play.finishes import Finish
from app.play.players.store import Player
from app.play.visit import Visit


@dataclass(frozen=True)
class Field:
    rules: RuleSet
    day: date
    spread: Counter[int]  # How many players had each score.
    until_next: timedelta | None  # None once the player's next day has begun.
    streak: int = 0
    first: Finish | None = None  # The player's.
    why_left_out: str = ""  # "late", "solver" or "program"

    @property
    def size(self) -> int:
        return self.spread.total()

    @property
    def place(self) -> int | None:
        """Equal scores share one."""
        if self.first is None or self.why_left_out:
            return None
        return 1 + sum(count for score, count in self.spread.items() if score < self.first.score)


def of_day(visit: Visit, rules: RuleSet, day: date) -> Field:
    with visit.reading() as (records, player):
        return read(visit, records, player, rules, day)


def read(visit: Visit, records: Records, player: Player | None, rules: RuleSet, day: date) -> Field:
    spread = store.field(records, rules, day)
    left = dates.end_of(day, zones.zone_of(visit)) - visit.now
    until_next = left if left > timedelta() else None
    row = store.first_finish(records, player, rules, day) if player else None
    if player is None or row is None:
        return Field(rules, day, spread, until_next)
    if player.hidden and row.is_public:
        spread[row.score] += 1  # To themselves alone.
    first = finishes.get(records, row.finish_id)
    streak = daily_streak(store.played(records, player, rules), zones.today_of(visit))
    return Field(rules, day, spread, until_next, streak, first, _why_left_out(first, row.in_time))


def _why_left_out(first: Finish, in_time: bool) -> str:
    if not in_time:
        return "late"
    if not first.aid.is_own_work:
        return "solver"
    return "program" if first.is_programs else ""
