"""A small neural network that estimates how a game of Five Piles will end, just before a row is dealt.

Suits play no part, and a king leaves as soon as it shows, so a pile is one word of four-bit values from
ace to queen, the top card lowest. A tally is a word of four-bit counts, one for each value. Of the stock
the network gets only its tally. Its features name no value and no pile, since those are all alike.
"""

import math
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from app.engine.kernels.compiler import WORDS, Words, inlined, kernel, leading_zeros

Floats: TypeAlias = NDArray[np.float32]
NETWORK = "float32[:, ::1]"

PILES = 5
KING = 13
NEURONS = 32
CARDS_SCALE = 20

# Where each kind of row starts in the network. The first two are its outputs, by the rows still to deal.
WIN_ROWS = 0
CARDS_ROWS = WIN_ROWS + 10
_CARDS_ON_THE_TABLE = CARDS_ROWS + 10
_KINGS_TO_COME = _CARDS_ON_THE_TABLE + 10 * 24
_PILE_HEIGHT = _KINGS_TO_COME + 10 * 5
_PAIRS_TO_COME = _PILE_HEIGHT + 5 * 11
_CARD_AND_ITS_BLOCKS = _PAIRS_TO_COME + 5 * 5 * 5
_CARD_AND_THE_STOCK = _CARD_AND_ITS_BLOCKS + 5 * 4 * 5 * 3 * 3
_PAIR = _CARD_AND_THE_STOCK + 5 * 5 * 5 * 4
_TWO_PAIRS = _PAIR + 6 * 6 * 4
ROWS = _TWO_PAIRS + 2 * 2 * 4 * 4 * 4

# The features come first in a scratch array, then the pairs that two piles share.
_SHARED = 2048
SCRATCH_WORDS = _SHARED + 3 * 64


@inlined
def height(pile: int) -> int:
    return (67 - leading_zeros(pile | 1)) // 4 if pile else 0


@inlined
def nibble(word: int, place: int) -> int:
    """The card at this depth of a pile, or the count of this value in a tally."""
    return word >> 4 * place & 15


@inlined
def _tally(pile: int) -> int:
    tally = 0
    while pile:
        tally += 1 << 4 * (pile & 15)
        pile >>= 4
    return tally


@inlined
def _note_cards(pile: int, left: int, unseen: int, features: Words, count: int) -> tuple[int, bool]:
    """Also says whether the pile is choked: it holds too many of two partner values ever to pair them."""
    whole, above, size, choked = _tally(pile), 0, height(pile), False
    for depth in range(size):
        value = nibble(pile, depth)
        pairs, to_come = nibble(left, value), nibble(unseen, KING - value)
        over, under = nibble(above, KING - value), nibble(whole - above, KING - value)
        choked |= nibble(whole, value) + over + under > pairs
        blocks = ((min(depth, 4) * 4 + pairs - 1) * 5 + to_come) * 9 + min(over, 2) * 3 + min(under, 2)
        stock = ((min(depth, 4) * 5 + min(size - 1 - depth, 4)) * 5 + to_come) * 4 + nibble(unseen, value)
        features[count], features[count + 1] = _CARD_AND_ITS_BLOCKS + blocks, _CARD_AND_THE_STOCK + stock
        count += 2
        above += 1 << 4 * value
    return count, choked


@inlined
def _note_pairs(pile: int, other: int, left: int, scratch: Words, count: int) -> int:
    """The pairs that two piles share, and whether each two of them lie in the same order or crossed."""
    end = _SHARED
    for depth in range(height(pile)):
        value = nibble(pile, depth)
        pairs = nibble(left, value) - 1
        for across in range(height(other)):
            if value + nibble(other, across) != KING:
                continue
            near, far = min(depth, across, 5), min(max(depth, across), 5)
            scratch[count] = _PAIR + (near * 6 + far) * 4 + pairs
            count += 1
            for at in range(_SHARED, end, 3):
                if scratch[at] != depth and scratch[at + 1] != across:
                    upper = scratch[at + 2]
                    kind = 2 * (scratch[at + 1] > across) + (upper == value or upper + value == KING)
                    gap = min(depth - scratch[at] + abs(across - scratch[at + 1]) - 2, 3)
                    others = nibble(left, upper) - 1
                    counts = min(pairs, others) * 4 + max(pairs, others)
                    scratch[count] = _TWO_PAIRS + (kind * 4 + gap) * 16 + counts
                    count += 1
            scratch[end], scratch[end + 1], scratch[end + 2] = depth, across, value
            end += 3
    return count


@kernel(f"Tuple((float64, float64, int64))({WORDS}, int64, int64, {NETWORK}, {WORDS}, float32[::1])")
def estimate(
    piles: Words, unseen: int, rows: int, network: Floats, scratch: Words, neurons: Floats
) -> tuple[float, float, int]:
    """The chance of a win and the cards likely to be left, with `rows` (1 to 9) still to deal.

    For training, it leaves the neurons and the features behind, and also returns how many of those there are.
    """
    left, cards = unseen, 0
    for place in range(PILES):
        left += _tally(piles[place])
        cards += height(piles[place])
    scratch[0] = _CARDS_ON_THE_TABLE + rows * 24 + min(cards, 23)
    scratch[1] = _KINGS_TO_COME + rows * 5 + nibble(unseen, KING)
    count, lost = 2, False
    for value in range(1, 7):
        low, high = nibble(unseen, value), nibble(unseen, KING - value)
        scratch[count] = _PAIRS_TO_COME + (nibble(left, value) * 5 + min(low, high)) * 5 + max(low, high)
        count += 1
    for place in range(PILES):
        size, taller = height(piles[place]), 0
        for other in range(PILES):
            taller += height(piles[other]) * PILES + other > size * PILES + place
        scratch[count] = _PILE_HEIGHT + taller * 11 + size
        count, choked = _note_cards(piles[place], left, unseen, scratch, count + 1)
        lost |= choked
        for other in range(place):
            count = _note_pairs(piles[place], piles[other], left, scratch, count)

    for neuron in range(NEURONS):
        neurons[neuron] = 0
    for feature in range(count):
        row = np.uint64(scratch[feature])  # Unsigned, so that the loop below is vectorised.
        for neuron in range(NEURONS):
            neurons[neuron] += network[row, neuron]
    odds = remaining = 0.0
    for neuron in range(NEURONS):
        active = max(neurons[neuron], 0.0)
        odds += active * network[WIN_ROWS + rows, neuron]
        remaining += active * network[CARDS_ROWS + rows, neuron]
    return 0.0 if lost else 1 / (1 + math.exp(3 - odds)), CARDS_SCALE * (1 + remaining), count
