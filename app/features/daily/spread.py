"""A day's scores, gathered into few enough bars for a phone."""

from collections import Counter
from itertools import pairwise
from typing import NamedTuple

from app.engine.family import Family

_MOST_BARS = 7


class Band(NamedTuple):
    scores: range
    players: int

    @property
    def label(self) -> str:
        return (
            f"{self.scores[0]}\N{EN DASH}{self.scores[-1]}" if len(self.scores) > 1 else str(self.scores[0])
        )


def bands(spread: Counter[int], family: Family) -> list[Band]:
    """Wins first, then bands of one width as far as the worst score."""
    won = family.winning_score
    worst = max(spread, default=won)
    width = max(1, -((won - worst) // _MOST_BARS))
    edges = [won, *range(won + 1, worst + width + 1, width)]
    ranges = [range(start, end) for start, end in pairwise(edges)]
    return [Band(scores, sum(spread[score] for score in scores)) for scores in ranges]
