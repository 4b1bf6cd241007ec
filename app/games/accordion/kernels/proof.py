"""Exhaustive depth-first search of Accordion, which can stop and go on later."""

import numpy as np

from app.engine.kernels.compiler import WORDS, Words, below, inlined, kernel, lowest_bit
from app.engine.kernels.floors import recall, remember
from app.games.accordion.kernels.row import (
    REACHES,
    ROW_WORDS,
    RULES,
    Rules,
    after,
    card_key,
    dealt,
    groups,
    load,
    movers,
    order_key,
    packed_move,
    store,
)

FOUND, EXHAUSTED, PAUSED = range(3)

# A frame of the stack is a row, then for each reach the moves still to try and those known to fail.
_UNTRIED = ROW_WORDS
_FAILED = _UNTRIED + REACHES
_FRAME = _FAILED + REACHES
_DEPTH = -1  # The last word of the stack.


def new_stack() -> Words:
    return np.zeros(52 * _FRAME + 1, np.int64)


@kernel(f"int64({WORDS}, {RULES}, {WORDS})")
def begin(root: Words, rules: Rules, stack: Words) -> int:
    """Readies a new stack for `search`, and returns a score that the row cannot beat."""
    row = dealt(load(root, 0), rules)
    store(stack, 0, row)
    stack[_UNTRIED], stack[_UNTRIED + 1], stack[_UNTRIED + 2] = movers(row, rules)
    return groups(row.cards, rules)


@inlined
def _unaffected(moves: int, their_reach: int, source: int, target: int) -> int:
    """Those of the moves that lie wholly to one side of another move, at their places after it."""
    return moves & below(target) | (moves & ~below(source + their_reach + 1)) >> 1


@kernel(f"UniTuple(int64, 2)({WORDS}, {RULES}, int64, {WORDS}, int64, {WORDS})")
def search(stack: Words, rules: Rules, goal: int, floors: Words, budget: int, line: Words) -> tuple[int, int]:
    """Looks through `budget` more rows for a way down to `goal` piles.

    Returns the outcome and, if it is FOUND, how many moves of `line` lead there.
    """
    depth = stack[_DEPTH]
    while budget:
        frame = depth * _FRAME
        row = load(stack, frame)
        if row.size <= goal:
            return FOUND, depth
        kind = 0 if stack[frame + _UNTRIED] else 1 if stack[frame + _UNTRIED + 1] else 2
        untried = stack[frame + _UNTRIED + kind]
        if not untried:
            remember(floors, card_key(row), order_key(row), goal + 1)
            if depth == 0:
                return EXHAUSTED, 0
            depth -= 1
            continue

        source, reach = lowest_bit(untried), rules[kind]
        stack[frame + _UNTRIED + kind] ^= 1 << source
        stack[frame + _FAILED + kind] |= 1 << source  # If it succeeds, the search ends.
        child = dealt(after(row, source, reach), rules)
        if groups(child.cards, rules) > goal:
            continue

        # Moves far enough apart can be made in either order, so one that failed here fails there too.
        next_frame, legal, worth_trying = frame + _FRAME, movers(child, rules), 0
        for other in range(REACHES):
            failed = _unaffected(stack[frame + _FAILED + other], rules[other], source, source - reach)
            stack[next_frame + _FAILED + other] = failed
            stack[next_frame + _UNTRIED + other] = legal[other] & ~failed
            worth_trying |= legal[other] & ~failed
        if child.size > goal and (
            not worth_trying or recall(floors, card_key(child), order_key(child)) > goal
        ):
            continue
        store(stack, next_frame, child)
        line[depth] = packed_move(source, reach)
        depth += 1
        budget -= 1
    stack[_DEPTH] = depth
    return PAUSED, 0
