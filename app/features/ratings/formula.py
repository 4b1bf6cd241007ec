"""How rated games add up to a rating: it is the average of their points, on the scale that chess uses."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from app.engine.sentence import Sentence

SURE_AFTER = 20  # Games.
# What players call a rating. Each level has the rating at which it begins.
LEVELS = {
    # Translators: The five levels of rating are Beginner, Learner, Steady, Strong and Expert.
    Sentence("Beginner"): 0,
    Sentence("Learner"): 1350,
    Sentence("Steady"): 1500,
    Sentence("Strong"): 1600,
    Sentence("Expert"): 1700,
}

_MIDDLE, _POINTS_FOR_TENFOLD_ODDS = 1500, 400
_IMAGINED_DRAWS = 4  # Everyone starts with these, so that one lucky game gives no high rating.
_MEMORY = 100  # Games. A new game weighs at least one part in this many, or nobody could improve.
_ODDS_MARGIN = 0.01  # Added to both sides of the odds, which are otherwise infinite if a score beats all.


class Form(NamedTuple):
    """All that a rating remembers. `Form()` is a newcomer's."""

    games: int = 0
    average: float = _MIDDLE  # The rating, before it is rounded.

    def after(self, beat: float) -> "Form":
        games = self.games + 1
        weight = 1 / min(games + _IMAGINED_DRAWS, _MEMORY)
        return Form(games, self.average + weight * (_worth(beat) - self.average))

    @property
    def rating(self) -> int:
        return round(self.average)

    @property
    def is_provisional(self) -> bool:
        return self.games < SURE_AFTER


def _worth(beat: float) -> float:
    """One game as a rating. Averaging these tells the weakest players apart better than averaging shares."""
    return _MIDDLE + _POINTS_FOR_TENFOLD_ODDS * math.log10((beat + _ODDS_MARGIN) / (1 - beat + _ODDS_MARGIN))


def share_beaten(score: int, crowd: Sequence[int]) -> float:
    """The share of the crowd's scores that this one beats. A tie counts half."""
    return sum(1 if other > score else 0.5 if other == score else 0 for other in crowd) / len(crowd)


def level_of(rating: int) -> str:
    return [name for name, least in LEVELS.items() if rating >= least][-1]
