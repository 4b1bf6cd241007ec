"""Five Piles players to check the crowd by. They go by rules, with no network and no code of the crowd's.

They take kings, then pairs: one that clears a block first, and otherwise from the longest piles.
"""

import numpy as np

from app.engine.cards import value_of
from app.engine.kernels.compiler import WORDS, Words, inlined, kernel
from app.engine.kernels.dice import fraction
from app.games.five_piles.rules import PILES, TOTAL, FivePiles

_PLACES = PILES + 2  # The reserve's cards are two more piles.
_DEPTH = 11


@inlined
def _urgency(piles: Words, heights: Words, place: int) -> int:
    top, blocks = piles[place, heights[place] - 1], 0
    for depth in range(heights[place] - 1):
        blocks += piles[place, depth] + top == TOTAL
    return int(10 * blocks + heights[place])


@inlined
def _discard(piles: Words, heights: Words, is_lapse: bool, is_last: bool, seed: int, turn: int) -> bool:
    """Takes a pair, unless it would rather deal. In a lapse, every choice is as good as another."""
    for place in range(_PLACES):
        while heights[place] and piles[place, heights[place] - 1] == TOTAL:
            heights[place] -= 1
    first = second = 0
    # Two lone cards are in nobody's way, so they are kept for partners to come.
    best = -1.0 if is_last else fraction(seed, 100 * turn) if is_lapse else 1.5 + 2 * fraction(seed, -1)
    for one in range(_PLACES):
        for other in range(one):
            are_there = heights[one] > 0 and heights[other] > 0
            if are_there and piles[one, heights[one] - 1] + piles[other, heights[other] - 1] == TOTAL:
                worth = fraction(seed, 100 * turn + _PLACES * one + other)
                if not is_lapse:
                    worth += _urgency(piles, heights, one) + _urgency(piles, heights, other)
                if worth > best:
                    best, first, second = worth, one, other
    if first:
        heights[first] -= 1
        heights[second] -= 1
    return first > 0


@kernel(f"int64(int64[:, ::1], {WORDS}, float64, int64)")
def _score(piles: Words, stock: Words, lapses: float, seed: int) -> int:
    heights, dealt = np.zeros(_PLACES, np.int64), 0
    for place in range(PILES):
        while piles[place, heights[place]]:
            heights[place] += 1
    for turn in range(1, 100):
        if not _discard(piles, heights, fraction(seed, turn) < lapses, dealt == len(stock), seed, turn):
            if dealt == len(stock):
                break
            for place in range(PILES) if len(stock) - dealt >= PILES else range(PILES, _PLACES):
                piles[place, heights[place]] = stock[dealt]
                heights[place] += 1
                dealt += 1
    return int(heights.sum())


def _arrays(table: FivePiles) -> tuple[Words, Words]:
    piles = np.zeros((_PLACES, _DEPTH), np.int64)
    for place, pile in enumerate(table.piles):
        piles[place, : len(pile)] = [value_of(card) for card in pile]
    return piles, np.array([value_of(card) for card in table.stock], np.int64)


def score(table: FivePiles, seed: int, lapses: float) -> int:
    """One game, from before the reserve is turned up. In a share of its choices the player takes any."""
    return _score(*_arrays(table), lapses, seed)


def scores(table: FivePiles, *, deals_first: bool, games: int = 3000) -> list[int]:
    """One game for each shuffle of the stock. With `deals_first`, it begins by dealing a row."""
    (piles, stock), dice, found = _arrays(table), np.random.default_rng(1), []
    row = PILES if deals_first else 0
    for seed, order in enumerate(dice.permuted(np.tile(np.sort(stock), (games, 1)), axis=1)):
        dealt = piles.copy()
        dealt[range(row), [len(pile) for pile in table.piles[:row]]] = order[:row]
        found.append(_score(dealt, order[row:], 0, seed))
    return found
