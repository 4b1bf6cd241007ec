"""Why a game exists. Features ask this, and never guess from the cards."""

from datetime import date
from typing import Literal, NamedTuple, Self

Kind = Literal["free", "daily", "endgame", "lesson", "typed"]


class Purpose(NamedTuple):
    kind: Kind
    subject: str = ""  # Which one: a daily's date, an endgame's rung, a lesson's name.

    @classmethod
    def daily(cls, day: date) -> Self:
        return cls("daily", day.isoformat())

    @property
    def day(self) -> date | None:
        return date.fromisoformat(self.subject) if self.kind == "daily" else None


FREE = Purpose("free")
