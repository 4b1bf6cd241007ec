"""Groups scores into few enough bars that each has room for a label on a phone."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from app.engine.family import Family
from app.engine.sentence import Sentence


class Bar(NamedTuple):
    label: str
    scores: range
    games: int
    share: float  # Of the tallest bar.


def bars(scores: Counter[int], family: Family, most: int = 5) -> list[Bar]:
    """A bar for wins, then `most` equal ranges that reach at least to the worst score."""
    won = family.winning_score
    width = max(1, ceil((max(scores, default=won) - won) / most))
    ranges: dict[str, range] = {Sentence("Won"): range(won, won + 1)}
    for low in range(won + 1, won + 1 + width * most, width):
        ranges[str(low) if width == 1 else f"{low}–{low + width - 1}"] = range(low, low + width)
    counts = {label: sum(scores[score] for score in among) for label, among in ranges.items()}
    tallest = max(*counts.values(), 1)
    return [Bar(label, ranges[label], games, games / tallest) for label, games in counts.items()]
