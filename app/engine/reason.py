"""Why something is so, as a value. The templates hold a sentence for each code."""

from dataclasses import dataclass
from typing import Any

from app.engine.cards import Card


@dataclass(init=False)
class Reason:
    """A reason for or against a move describes the position before that move."""

    code: str
    about: dict[str, Any]  # The cards and figures that its sentence names.

    def __init__(self, code: str, /, **about: object) -> None:
        self.code, self.about = code, about

    @property
    def cards(self) -> tuple[Card, ...]:
        """The cards in sight that it is about."""
        return tuple(self.about.get("cards", ()))

    @property
    def line(self) -> tuple[str, ...]:
        """Legal moves that show its point. They turn up no card."""
        return tuple(self.about.get("line", ()))
