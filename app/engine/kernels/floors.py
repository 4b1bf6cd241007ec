"""Remembers, for positions searched to the end, a score that they cannot beat (their floor).

A key is two words: `cards`, the set of cards in play with the size of the stock above it, and
`layout`, which says how they lie. A full table forgets entries, which costs time but changes no answer.
"""

import numpy as np

from app.engine.kernels.compiler import WORDS, Words, count_bits, inlined, kernel, mixed

STOCK_SHIFT = 52
_FLOOR_BITS = 6
_FLOOR_MASK = 2**_FLOOR_BITS - 1
_BUCKET = 8  # Words: four entries, the size of a cache line.
_FIRST_WORDS = 2**11
_MOST_WORDS = 2**23  # 64 MB.


@inlined
def _bucket(words: Words, cards: int, layout: int) -> int:
    return mixed(mixed(cards) ^ layout) & (len(words) - _BUCKET)


@inlined
def recall(words: Words, cards: int, layout: int) -> int:
    """The position's floor, or 0 if it is not known."""
    cards <<= _FLOOR_BITS
    first = _bucket(words, cards, layout)
    floor = 0
    for entry in range(first, first + _BUCKET, 2):
        found = (words[entry] & ~_FLOOR_MASK == cards) & (words[entry + 1] == layout)
        floor |= words[entry] & _FLOOR_MASK if found else 0
    return floor


@inlined
def remember(words: Words, cards: int, layout: int, floor: int) -> None:
    """Takes the place of the entry with the fewest cards, which is the cheapest to search again."""
    cards <<= _FLOOR_BITS
    first = _bucket(words, cards, layout)
    chosen, fewest = first, 64
    for entry in range(first, first + _BUCKET, 2):
        found = (words[entry] & ~_FLOOR_MASK == cards) & (words[entry + 1] == layout)
        size = -1 if found else count_bits(words[entry] >> _FLOOR_BITS)
        if size < fewest:
            chosen, fewest = entry, size
    words[chosen] = cards | floor
    words[chosen + 1] = layout


@kernel(f"void({WORDS}, {WORDS})")
def _copy_entries(old: Words, new: Words) -> None:
    for entry in range(0, len(old), 2):
        if old[entry]:
            remember(new, old[entry] >> _FLOOR_BITS, old[entry + 1], old[entry] & _FLOOR_MASK)


def _aligned_zeros(size: int) -> Words:
    """So that a bucket lies in one cache line and not two."""
    words = np.zeros(size + _BUCKET, np.int64)
    first = -words.ctypes.data // words.itemsize % _BUCKET
    return words[first : first + size]


class Floors:
    """Starts empty, since most searches are small, and grows with the work done."""

    def __init__(self) -> None:
        self._words: Words = np.empty(0, np.int64)
        self._positions = 0

    def with_room_for(self, positions: int) -> Words:
        self._positions += positions
        size = max(len(self._words), _FIRST_WORDS)
        while size < min(3 * self._positions, _MOST_WORDS):
            size *= 4
        if size > len(self._words):
            old, self._words = self._words, _aligned_zeros(size)
            _copy_entries(old, self._words)
        return self._words
