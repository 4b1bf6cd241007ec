"""A family of games, such as Accordion with its house rules: the one place to ask about it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from app.engine.cards import FULL_DECK, Deck

Status = Literal["playing", "won", "stuck"]


class Outcome(NamedTuple):
    """How a game stands."""

    status: Status
    score: int  # Lower is better.

    @property
    def won(self) -> bool:
        return self.status == "won"

    @property
    def is_over(self) -> bool:
        return self.status != "playing"


@dataclass(frozen=True, eq=False)
class Family:
    """Its moves are those of its positions. Its analysis is given by name, so that it loads on first use."""

    name: str
    template: Path  # What the page shows, its keys and its words.
    winning_score: int
    good_score: int
    # What a day without a score counts in a league, and the most that any does.
    missed_day: int = len(FULL_DECK)
    deck: Deck = FULL_DECK
    search: str = "app.engine.solving.plain_search:PlainSearch"
    reasons: str | None = None  # Explains a move that is proved wrong.
    player: str | None = None  # Makes the `ModelPlayer` whose habits and chances the coach goes by.

    def outcome(self, score: int, *, can_move: bool = False) -> Outcome:
        if can_move:
            return Outcome("playing", score)
        return Outcome("won" if score == self.winning_score else "stuck", score)
