"""Runs of daily deals played on one day after another."""

from collections.abc import Mapping
from datetime import date
from typing import NamedTuple

from app.features.daily.dates import DAY

_SUMMER_TIME = 60  # Minutes. A clock that goes forward by more than this has travelled east.


class Played(NamedTuple):
    """One day's finishes that were in time."""

    score: int  # The best.
    # The least and the most minutes that the player's clock was ahead of UTC, if that is known.
    west: int | None = None
    east: int | None = None


class Streaks:
    def __init__(self, played: Mapping[date, Played]) -> None:
        self._played = played
        self._lengths: dict[date, int] = {}
        for day in sorted(played):
            self._lengths[day] = self._before(day, played[day].east) + 1

    @property
    def longest(self) -> int:
        return max(self._lengths.values(), default=0)

    def up_to(self, day: date) -> int:
        """The streak that the player had once they had played that day."""
        return self._lengths.get(day, 0)

    def current(self, today: date, utc_offset: int) -> int:
        """Today breaks nothing until it is over."""
        return self.up_to(today) or self._before(today, utc_offset)

    def _before(self, day: date, utc_offset: int | None) -> int:
        """The streak that this day would carry on. After a flight east, one missing date is forgiven."""
        west = left.west if (left := self._played.get(day - 2 * DAY)) else None
        has_flown = west is not None and utc_offset is not None and utc_offset - west > _SUMMER_TIME
        return self.up_to(day - DAY) or (self.up_to(day - 2 * DAY) if has_flown else 0)
