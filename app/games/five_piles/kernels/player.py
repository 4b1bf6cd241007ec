"""The practised player of Five Piles. Of all the tables that discards can reach, it deals on the best."""

import math

import numpy as np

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

PLACES = 7  # The reserve's two cards are two more piles.
SLIP = 0.1  # How far it misjudges a chance, as a share of that chance.

_TAKEN = PLACES  # The last word of a table tallies the cards taken from each place, which identifies it.
_TABLE = PLACES + 1
_MOST_TABLES = 512
TABLES_WORDS = _TABLE * (_MOST_TABLES + 1)


@inlined
def _list_tables(tables: Words) -> int:
    """Follows the first table with all that discards lead to, and returns where they end."""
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


@kernel("float64(float64, float64)")
def merit(chance: float, cards: float) -> float:
    """The cards likely to be left count only when a win is all but out of reach."""
    return math.log(chance + math.exp(-8 - cards / 4))


@inlined
def discard(
    tables: Words,
    unseen: int,
    rows: int,
    network: Floats,
    slip: float,
    game: int,
    scratch: Words,
    neurons: Floats,
) -> tuple[float, float]:
    """Makes its discards on the first table. Returns the chance then, and the cards likely to be left."""
    chosen, best, outlook = 0, -math.inf, (0.0, 0.0)
    for at in range(0, _list_tables(tables), _TABLE):
        if rows:
            chance, cards, _ = estimate(tables[at:], unseen, rows, network, scratch, neurons)
            worth = merit(chance, cards) + slip * wobble(game, rows << 16 | at)
        else:
            cards = 0.0
            for place in range(PLACES):
                cards += height(tables[at + place])
            chance, worth = 0.0 if cards else 1.0, -cards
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


@kernel(f"UniTuple(float64, 2)({WORDS}, {WORDS}, boolean, {NETWORK}, int64, int64)")
def playouts(
    piles: Words, cards: Words, shuffled: bool, network: Floats, games: int, most_rows: int
) -> tuple[float, float]:
    """Deals `cards` on the piles and plays on. Returns the share of games won and the mean of cards left.

    A game that lasts beyond `most_rows` counts as the network's estimate of it.
    """
    tables, scratch = np.empty(TABLES_WORDS, np.int64), np.empty(SCRATCH_WORDS, np.int64)
    stock, neurons = np.empty(len(cards), np.int64), np.empty(NEURONS, np.float32)
    all_unseen, wins, cards_left = 0, 0.0, 0.0
    for place in range(len(cards)):
        stock[place] = cards[place]
        all_unseen += 1 << 4 * cards[place]
    for game in range(games):
        if shuffled:
            shuffle(cards, stock, game)
        for place in range(PLACES):
            tables[place] = piles[place] if place < PILES else 0
        dealt, unseen, chance, left = 0, all_unseen, 0.0, 0.0
        for _ in range(min(most_rows, len(cards) // PILES)):
            dealt, unseen = deal(tables, stock, dealt, unseen)
            rows = (len(stock) - dealt) // PILES
            chance, left = discard(tables, unseen, rows, network, SLIP, game, scratch, neurons)
        wins += chance
        cards_left += left
    return wins / games, cards_left / games
