"""Aids that need only the visible table, and so do not affect ranking."""

from collections import Counter
from itertools import chain, pairwise

from app.rules.cards import RANKS, SUITS, Card, rank_of
from app.rules.five_piles import are_partners
from app.rules.position import Pile, Table

_MORE_THAN_ANY_PLACES = 1000


def suggested_sweeper(table: Table) -> str:
    """Of the ranks with the most cards on top, the one that lies furthest right."""
    weights = dict.fromkeys(RANKS, 0)
    for weight, pile in enumerate(table.piles, _MORE_THAN_ANY_PLACES):
        weights[rank_of(pile[-1])] += weight
    return max(weights, key=weights.__getitem__)


def ranks_to_come(table: Table) -> dict[str, int]:
    seen = Counter(map(rank_of, chain(*table.piles, table.reserve, table.discards)))
    return {rank: len(SUITS) - seen[rank] for rank in RANKS}


def blocks(pile: Pile) -> set[Card]:
    """The cards that lie directly on a partner."""
    return {upper for lower, upper in pairwise(pile) if are_partners(lower, upper)}
