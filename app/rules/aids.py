"""Aids that need only the visible table, and so do not affect ranking."""

from collections import Counter
from itertools import chain, pairwise

from app.rules.cards import RANKS, SUITS, Card, rank_of
from app.rules.five_piles import are_partners
from app.rules.position import Table


def suggested_sweeper(table: Table) -> str:
    """Of the ranks with the most cards on top, the one that lies furthest right."""
    places: dict[str, list[int]] = {}
    for place, pile in enumerate(table.piles):
        places.setdefault(rank_of(pile[-1]), []).append(place)
    return max(places, key=lambda rank: (len(places[rank]), sum(places[rank])))


def ranks_to_come(table: Table) -> dict[str, int]:
    seen = Counter(map(rank_of, chain(*table.piles, table.reserve, table.discards)))
    return {rank: len(SUITS) - seen[rank] for rank in RANKS}


def blocks(table: Table) -> set[Card]:
    """The cards that lie directly on a partner."""
    return {upper for pile in table.piles for lower, upper in pairwise(pile) if are_partners(lower, upper)}
