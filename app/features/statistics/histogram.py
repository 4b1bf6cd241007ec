"""Groups scores into few enough bars that each has room for a label on a phone."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from app.engine.family import Family

_MOST_RANGES = 5


class Bar(NamedTuple):
    label: str
    games: int
    share: float  # Of the tallest bar.


def bars(scores: Counter[int], family: Family) -> list[Bar]:
    """Wins alone, then equal ranges up to the worst score."""
    won = family.winning_score
    width = max(1, ceil((max(scores, default=won) - won) / _MOST_RANGES))
    counts = {"Won": scores[won]}
    for low in range(won + 1, won + 1 + width * _MOST_RANGES, width):
        label = str(low) if width == 1 else f"{low}–{low + width - 1}"
        counts[label] = sum(scores[score] for score in range(low, low + width))
    tallest = max(*counts.values(), 1)
    return [Bar(label, games, games / tallest) for label, games in counts.items()]
