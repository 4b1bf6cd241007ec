"""Beam search of Accordion: quick to find a good line, but no proof that there is none."""

import numpy as np

from app.analysis.kernels.compiler import Words, count_bits, inlined, kernel, lowest_bit, mixed
from app.analysis.kernels.row import (
    REACHES,
    ROW_WORDS,
    RULES,
    Row,
    Rules,
    after,
    dealt,
    groups,
    load,
    movers,
    order_key,
    packed_move,
    places_of_rank,
    store,
)

# A candidate is one word: its promise, its parent's place in the beam, and the move from there.
_MOVE_BITS = 12
_PARENT_BITS = 20


@inlined
def _sweeping(row: Row, rank: int) -> int:
    places, value = places_of_rank(row, rank), 0
    while places:
        value += 40 - (row.size - lowest_bit(places))
        places &= places - 1
    return value


@inlined
def _promise(row: Row, rules: Rules, sweeper: int) -> int:
    near, middle, far = movers(row, rules)
    moves = count_bits(near) + count_bits(middle) + count_bits(far)
    return 10_000 + 3 * moves + _sweeping(row, sweeper) - 500 * groups(row.cards, rules)


@inlined
def _replace_least(heap: Words, width: int, candidate: int) -> None:
    place = 0
    while 2 * place + 1 < width:
        child = 2 * place + 1
        child += (child + 1 < width) & (heap[child + 1] < heap[child])
        if heap[child] >= candidate:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = candidate


@kernel(f"int64(int64[::1], {RULES}, int64, int64, int64, int64[::1])")
def search(root: Words, rules: Rules, to_beat: int, width: int, seed: int, line: Words) -> int:
    """Keeps the `width` most promising rows after each move. Returns the length of the longest line."""
    rows, next_rows = np.empty(width * ROW_WORDS, np.int64), np.empty(width * ROW_WORDS, np.int64)
    steps = np.empty((52, width), np.int32)
    heap = np.empty(width + 1, np.int64)
    seen = np.zeros(16 * width, np.int64)
    start = dealt(load(root, 0), rules)
    store(rows, 0, start)
    sweeper = 0
    for rank in range(13):
        if _sweeping(start, rank) > _sweeping(start, sweeper):
            sweeper = rank

    depth, count = 0, 1
    while True:
        heap[:] = 0
        for parent in range(count):
            row = load(rows, parent * ROW_WORDS)
            legal = movers(row, rules)
            for kind in range(REACHES):
                sources = legal[kind]
                while sources:
                    source = lowest_bit(sources)
                    sources &= sources - 1
                    child = dealt(after(row, source, rules[kind]), rules)
                    if groups(child.cards, rules) >= to_beat:
                        continue
                    key = mixed(order_key(child) ^ seed)
                    candidate = _promise(child, rules, sweeper) << 4 | key >> 40 & 15
                    candidate = (candidate << _PARENT_BITS | parent) << _MOVE_BITS
                    if candidate > heap[0] and seen[key & (len(seen) - 1)] != key:
                        seen[key & (len(seen) - 1)] = key
                        _replace_least(heap, width, candidate | packed_move(source, rules[kind]))
        count = 0
        for place in range(width):
            if heap[place]:
                step = heap[place] & (2 ** (_PARENT_BITS + _MOVE_BITS) - 1)
                row = load(rows, (step >> _MOVE_BITS) * ROW_WORDS)
                store(next_rows, count * ROW_WORDS, dealt(after(row, step >> 6 & 63, step & 63), rules))
                steps[depth, count] = step
                count += 1
        if not count:
            break
        rows, next_rows = next_rows, rows
        depth += 1

    place = 0
    for move in range(depth - 1, -1, -1):
        line[move] = steps[move, place] & (2**_MOVE_BITS - 1)
        place = steps[move, place] >> _MOVE_BITS
    return depth
