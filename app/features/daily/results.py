"""A day's results: the first finishes of all who played its deal, and a player's place among them."""

from collections import Counter
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from threading import Lock

from cachetools import LRUCache

from app.engine.rule_set import RuleSet
from app.features.daily import dates, store
from app.features.daily.actions import current_streak
from app.features.daily.streaks import Streaks
from app.features.statistics import histogram
from app.platform.database.connection import Records
from app.play import finishes, zones
from app.play.finishes import Finish
from app.play.visit import Visit

# Counting a day takes longer the more have played it, so a crowded day's count is reused for a moment.
CROWDED = 5000  # Players.
_FRESH_FOR = timedelta(seconds=5)
_counts = LRUCache[object, tuple[Counter[int], datetime]](64)
_counts_lock = Lock()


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
        spread, counted_at = _spread(visit, records, rules, day)
        row = store.first_finish(records, player.id, rules, day) if player else None
        if player is None or row is None:
            return DayResults(rules, day, spread, until_next)
        first, streaks = finishes.get(records, row.finish_id), Streaks(store.played(records, player, rules))
    if row.is_public and (player.hidden or (counted_at and counted_at < row.finished_at)):
        spread[row.score] += 1  # A player sees their own score, even if the count lacks it.
    lengths = current_streak(visit, streaks), streaks.up_to(day)
    return DayResults(rules, day, spread, until_next, *lengths, first, store.why_left_out(first, row.in_time))


def _spread(
    visit: Visit, records: Records, rules: RuleSet, day: date
) -> tuple[Counter[int], datetime | None]:
    """How many players had each score, and when they were counted, unless that was just now."""
    key, now = (visit.site, rules, day), visit.now
    with _counts_lock:
        kept = _counts.get(key)
    if kept and abs(now - kept[1]) < _FRESH_FOR:
        return kept[0].copy(), kept[1]
    spread = store.score_counts(records, rules, day)
    if spread.total() >= CROWDED:
        with _counts_lock:
            _counts[key] = spread.copy(), now
    return spread, None
