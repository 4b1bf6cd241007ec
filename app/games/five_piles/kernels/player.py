"""Model players of Five Piles. Each lists the tables that discards can reach, and deals on the best."""

import math
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.engine.kernels.compiler import WORDS, Words, inlined, kernel
from app.engine.kernels.dice import fraction, wobble
from app.games.five_piles.kernels.network import (
    KING,
    NETWORK,
    NEURONS,
    PILES,
    SCRATCH_WORDS,
    Floats,
    estimate,
    height,
)

Reals: TypeAlias = NDArray[np.float64]

PLACES = 7  # The reserve's two cards are two more piles.

_TAKEN = PLACES  # The last word of a table tallies the cards taken from each place, which identifies it.
_TABLE = PLACES + 1
_MOST_TABLES = 512
TABLES_WORDS = _TABLE * (_MOST_TABLES + 1)


class Style(NamedTuple):
    """How a player departs from playing for the best chance."""

    slip: float  # How far it misjudges a chance, as a share of that chance.
    greed: float  # How much it values each card that it can discard at once.
    thrift: float  # How much it values each card fewer at the end.


@inlined
def _list_tables(tables: Words) -> int:
    """Appends every table that discards can reach from the first, and returns where the list ends."""
    tables[_TAKEN], at, end = 0, 0, _TABLE
    while at < end:
        for source in range(PLACES):
            for target in range(source):
                if (tables[at + source] & 15) + (tables[at + target] & 15) != KING:
                    continue
                taken = tables[at + _TAKEN] + (1 << 4 * source) + (1 << 4 * target)
                is_new = end < _TABLE * _MOST_TABLES
                for other in range(at, end, _TABLE):
                    is_new &= tables[other + _TAKEN] != taken
                if is_new:
                    for place in range(PLACES):
                        shift = 4 if place in (source, target) else 0
                        tables[end + place] = tables[at + place] >> shift
                    tables[end + _TAKEN] = taken
                    end += _TABLE
        at += _TABLE
    return end


@inlined
def _merit(chance: float, cards: float) -> float:
    """The cards likely to be left count only when a win is all but out of reach."""
    return math.log(chance + math.exp(-8 - cards / 4))


@inlined
def discard(
    tables: Words,
    unseen: int,
    rows: int,
    network: Floats,
    style: Style,
    game: int,
    scratch: Words,
    neurons: Floats,
) -> tuple[float, float]:
    """Makes its discards on the first table. Returns the chance then, and the cards likely to be left."""
    chosen, best, outlook = 0, -math.inf, (0.0, 0.0)
    for at in range(0, _list_tables(tables), _TABLE):
        on_table = 0.0
        for place in range(PLACES):
            on_table += height(tables[at + place])
        if rows:
            chance, cards, _ = estimate(tables[at:], unseen, rows, network, scratch, neurons)
            worth = _merit(chance, cards) + style.slip * wobble(game, rows << 16 | at)
            worth -= style.greed * on_table + style.thrift * cards
        else:
            chance, cards, worth = 0.0 if on_table else 1.0, on_table, -on_table
        if worth > best:
            chosen, best, outlook = at, worth, (chance, cards)
    for place in range(PLACES):
        tables[place] = tables[chosen + place]
    return outlook


@inlined
def deal(table: Words, stock: Words, dealt: int, unseen: int) -> tuple[int, int]:
    """Deals a row, and the reserve with the last one, since that covers nothing and can be counted."""
    for place in range(PLACES if len(stock) - dealt == PLACES else PILES):
        value = stock[dealt]
        if value != KING:
            table[place] = table[place] << 4 | value
        dealt += 1
        unseen -= 1 << 4 * value
    return dealt, unseen


@inlined
def shuffle(source: Words, stock: Words, game: int) -> None:
    for place in range(len(source)):
        other = int(fraction(game, place) * (place + 1))
        stock[place] = stock[other]
        stock[other] = source[place]


@kernel(f"float64[:, ::1]({WORDS}, {WORDS}, boolean, {NETWORK}, float64[:, ::1], int64)")
def playouts(
    piles: Words, cards: Words, shuffled: bool, network: Floats, players: Reals, most_rows: int
) -> Reals:
    """Deals `cards` on the piles, and each player plays on. Returns a row of wins, and one of cards left.

    A game that lasts beyond `most_rows` counts as the network's estimate of it.
    """
    tables, scratch = np.empty(TABLES_WORDS, np.int64), np.empty(SCRATCH_WORDS, np.int64)
    stock, neurons = np.empty(len(cards), np.int64), np.empty(NEURONS, np.float32)
    all_unseen, results = 0, np.empty((2, len(players)))
    for place in range(len(cards)):
        stock[place] = cards[place]
        all_unseen += 1 << 4 * cards[place]
    for game in range(len(players)):
        if shuffled:
            shuffle(cards, stock, game)
        for place in range(PLACES):
            tables[place] = piles[place] if place < PILES else 0
        style = Style(players[game, 0], players[game, 1], players[game, 2])
        dealt, unseen, chance, left = 0, all_unseen, 0.0, 0.0
        for _ in range(min(most_rows, len(cards) // PILES)):
            dealt, unseen = deal(tables, stock, dealt, unseen)
            rows = (len(stock) - dealt) // PILES
            chance, left = discard(tables, unseen, rows, network, style, game, scratch, neurons)
        results[0, game], results[1, game] = chance, left
    return results
