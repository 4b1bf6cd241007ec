"""Why a game exists. Features ask this, and never guess from the cards."""

import datetime
from typing import NamedTuple, Self


class Purpose(NamedTuple):
    kind: str  # Names its terms.
    subject: str = ""  # Which one: a daily's or puzzle's date, an endgame's rung, a lesson's name.

    @classmethod
    def daily(cls, day: datetime.date) -> Self:
        return cls("daily", day.isoformat())

    @property
    def date(self) -> datetime.date:
        """Of a daily or a puzzle."""
        return datetime.date.fromisoformat(self.subject)

    @property
    def day(self) -> datetime.date | None:
        """The day for which it may count."""
        return self.date if self.kind == "daily" else None


FREE = Purpose("free")
