"""A day's results: the first finishes of all who played its deal, and a player's place among them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, timedelta

from app.engine.rule_set import RuleSet
from app.features.daily import dates, store
from app.features.daily.actions import current_streak
from app.features.daily.streaks import Streaks
from app.features.statistics import histogram
from app.play import finishes, zones
from app.play.finishes import Finish
from app.play.visit import Visit


@dataclass(frozen=True)
class DayResults:
    rules: RuleSet
    day: date
    spread: Counter[int]  # How many players had each score.
    until_next: timedelta | None  # None once the player's next day has begun.
    streak: int = 0  # Today's.
    streak_then: int = 0  # Up to this day.
    first: Finish | None = None  # The player's.
    why_left_out: str = ""  # "late", "solver" or "program"

    @property
    def size(self) -> int:
        return self.spread.total()

    @property
    def bars(self) -> list[histogram.Bar]:
        """As far as the worst score."""
        bars = histogram.bars(self.spread, self.rules.family, most=7)
        return [bar for bar in bars if bar.scores.start <= max(self.spread, default=0)]

    @property
    def place(self) -> int | None:
        """The player's place, which equal scores share."""
        if self.first is None or self.why_left_out:
            return None
        return 1 + sum(count for score, count in self.spread.items() if score < self.first.score)


def of_day(visit: Visit, rules: RuleSet, day: date) -> DayResults:
    left = dates.end_of(day, zones.zone_of(visit)) - visit.now
    until_next = left if left > timedelta() else None
    with visit.reading() as (records, player):
        spread = store.score_counts(records, rules, day)
        row = store.first_finish(records, player.id, rules, day) if player else None
        if player is None or row is None:
            return DayResults(rules, day, spread, until_next)
        first, streaks = finishes.get(records, row.finish_id), Streaks(store.played(records, player, rules))
    if player.hidden and row.is_public:
        spread[row.score] += 1  # A hidden player still sees their own score.
    lengths = current_streak(visit, streaks), streaks.up_to(day)
    return DayResults(rules, day, spread, until_next, *lengths, first, store.why_left_out(first, row.in_time))
