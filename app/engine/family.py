"""A family of games, such as Accordion with its house rules, and how its games are scored."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from app.engine.cards import FULL_DECK, Deck

Status = Literal["playing", "won", "stuck", "ended"]  # "ended" is a strict game that was cut short.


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
    name: str
    folder: Path  # Holds its code and shipped deals. Its templates are in a folder of the same name.
    winning_score: int
    good_score: int
    deck: Deck = FULL_DECK
    most_gain_a_move: int = len(FULL_DECK)  # No move takes more than this off the score.
    milestone_scores: tuple[int, ...] = ()  # On the way to a first win, the easiest first.
    # These name parts that are built on the rules, and so are imported only when they are needed.
    kernel_search: str = "app.engine.solving.plain_search:PlainSearch"  # A FamilySearch.
    model_player: str = ""  # Makes the ModelPlayer of a game. With none, hints come from the solver alone.
    course: str = ""  # Makes the Course of the classic rule set.

    def outcome(self, score: int, *, can_move: bool = False) -> Outcome:
        if can_move:
            return Outcome("playing", score)
        return Outcome("won" if score == self.winning_score else "stuck", score)
