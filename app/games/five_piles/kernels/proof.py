"""Exhaustive depth-first search of Five Piles, which can stop and go on later.

A card is four times its value, plus its suit. A pile is one word of six-bit cards, the top card lowest.
The reserve's two cards are two more piles. A move is two pile numbers, and a kind above them.
"""

import numpy as np

from app.engine.kernels.compiler import WORDS, Words, below, count_bits, inlined, kernel, leading_zeros
from app.engine.kernels.floors import STOCK_SHIFT, recall, remember

PILES = 5
PLACES = 7
CARD_BITS = 6
DISCARD, FILL_GAP, DEAL = range(3)  # A king is discarded with itself.

# A frame of the stack is the piles, these figures, and the moves still to try.
CARDS = PLACES  # The set of cards not discarded.
STOCK = CARDS + 1
_UNTRIED = STOCK + 1
_MOVES = _UNTRIED + 1
_FRAME = _MOVES + 32
_DEPTH = -1  # The last word of the stack.
LONGEST_GAME = 96  # 28 discards, 10 deals, and at most one gap to fill for each card discarded.
_KING = 13
LOWEST_CARD = 4


def new_stack() -> Words:
    stack = np.zeros(LONGEST_GAME * _FRAME + 1, np.int64)
    stack[_UNTRIED] = -1
    return stack


@inlined
def _top(pile: int) -> int:
    return pile & below(CARD_BITS)


@inlined
def _value(pile: int) -> int:
    return _top(pile) >> 2


@inlined
def _move(kind: int, source: int, target: int) -> int:
    return kind << 6 | source << 3 | target


@inlined
def _list_moves(frame: Words, fill_gaps: bool) -> int:
    """Writes the moves worth trying, the most hopeful last, and returns how many."""
    if 0 < frame[STOCK] < PILES:  # Turning up the reserve covers nothing.
        frame[_MOVES] = _move(DEAL, 0, 0)
        return 1
    # A king is only in the way, unless gaps are filled: then a card dealt onto it is free to change piles,
    # which matters if yet another row is to come.
    kings_go_first = not fill_gaps or frame[STOCK] < 2 * PILES
    end = _MOVES
    if frame[STOCK]:
        frame[end] = _move(DEAL, 0, 0)
        end += 1
    if fill_gaps:
        for gap in range(PILES):
            if not frame[gap]:
                for source in range(PILES):
                    if frame[source] >> CARD_BITS:
                        frame[end] = _move(FILL_GAP, source, gap)
                        end += 1
                if not frame[STOCK]:  # With no more to deal, one gap is as good as another.
                    break
    for source in range(PLACES):
        value = _value(frame[source])
        if value == _KING:
            if kings_go_first:
                frame[_MOVES] = _move(DISCARD, source, source)
                return 1
            frame[end] = _move(DISCARD, source, source)
            end += 1
        elif value:
            for target in range(source + 1, PLACES):
                if value + _value(frame[target]) == _KING:
                    frame[end] = _move(DISCARD, source, target)
                    end += 1
    return end - _MOVES


@inlined
def _take(frame: Words, place: int) -> int:
    card = _top(frame[place])
    frame[place] >>= CARD_BITS
    return card


@inlined
def _make(frame: Words, move: int, stock: Words) -> None:
    kind, source, target = move >> 6, move >> 3 & 7, move & 7
    if kind == DISCARD:
        frame[CARDS] ^= 1 << _take(frame, source) - LOWEST_CARD
        if target != source:
            frame[CARDS] ^= 1 << _take(frame, target) - LOWEST_CARD
    elif kind == FILL_GAP:
        frame[target] = _take(frame, source)
    else:
        first, end = (0, PILES) if frame[STOCK] >= PILES else (PILES, PILES + frame[STOCK])
        for place in range(first, end):
            frame[place] = frame[place] << CARD_BITS | stock[len(stock) - frame[STOCK]]
            frame[STOCK] -= 1


@inlined
def _key(frame: Words, fill_gaps: bool) -> tuple[int, int]:
    """Identifies a position of one deal. Only the bottom card of a pile can have changed piles."""
    bottoms = 0
    if fill_gaps:
        for place in range(PILES):
            depth = (63 - leading_zeros(frame[place] | 1)) // CARD_BITS
            bottoms = bottoms << CARD_BITS | frame[place] >> depth * CARD_BITS
    return frame[CARDS] | frame[STOCK] << STOCK_SHIFT, bottoms


@kernel(f"Tuple((boolean, int64, int64))({WORDS}, {WORDS}, boolean, int64, int64, {WORDS}, int64, {WORDS})")
def search(
    stack: Words, stock: Words, fill_gaps: bool, goal: int, best: int, floors: Words, budget: int, line: Words
) -> tuple[bool, int, int]:
    """Looks through `budget` more positions for a score below `best`, stopping early at `goal`.

    Returns whether nothing is left to try, the best score, and (if that is new) the length of its `line`.
    """
    depth, length = stack[_DEPTH], 0
    while budget and best > goal:
        frame = stack[depth * _FRAME :]
        if frame[_UNTRIED] < 0:
            frame[_UNTRIED] = _list_moves(frame, fill_gaps)
            if not frame[_UNTRIED] and count_bits(frame[CARDS]) < best:
                best, length = count_bits(frame[CARDS]), depth
                for step in range(depth):
                    line[step] = stack[step * _FRAME + _MOVES + stack[step * _FRAME + _UNTRIED]]
        if not frame[_UNTRIED]:
            cards, bottoms = _key(frame, fill_gaps)
            remember(floors, cards, bottoms, best)
            if depth == 0:
                return True, best, length
            depth -= 1
            continue

        frame[_UNTRIED] -= 1
        child = frame[_FRAME:]
        for word in range(_UNTRIED):
            child[word] = frame[word]
        _make(child, frame[_MOVES + frame[_UNTRIED]], stock)
        cards, bottoms = _key(child, fill_gaps)
        if recall(floors, cards, bottoms) < best:
            child[_UNTRIED] = -1
            depth += 1
            budget -= 1
    stack[_DEPTH] = depth
    return False, best, length
