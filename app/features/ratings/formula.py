"""How rated games add up to a rating. It is their average result, on the scale that chess uses."""

import math
from collections.abc import Sequence
from typing import NamedTuple

SURE_AFTER = 20  # Games.

_MIDDLE, _POINTS_FOR_TENFOLD_ODDS = 1500, 400
_IMAGINED_DRAWS = 4  # Everyone starts with these, so that a first game makes no champion.
_MEMORY = 100  # Games. No game weighs less than one in so many, or nobody could improve.
_LEAST_SHARE = 0.01


class Form(NamedTuple):
    """All that a rating remembers. `Form()` is a newcomer's."""

    games: int = 0
    share: float = 0.5  # Of the crowd's games, that the player beats on average.

    def after(self, beat: float) -> "Form":
        games = self.games + 1
        return Form(games, self.share + (beat - self.share) / min(games + _IMAGINED_DRAWS, _MEMORY))

    @property
    def rating(self) -> int:
        share = min(max(self.share, _LEAST_SHARE), 1 - _LEAST_SHARE)
        return round(_MIDDLE + _POINTS_FOR_TENFOLD_ODDS * math.log10(share / (1 - share)))

    @property
    def is_provisional(self) -> bool:
        return self.games < SURE_AFTER


def share_beaten(score: int, crowd: Sequence[int]) -> float:
    """The share of the crowd's scores that this one beats. A tie counts half."""
    return sum(1 if other > score else 0.5 if other == score else 0 for other in crowd) / len(crowd)
