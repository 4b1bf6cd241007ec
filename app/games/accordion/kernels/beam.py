"""Beam search of Accordion: quick to find a good line, but no proof that there is none."""

import numpy as np

from app.engine.kernels.compiler import WORDS, Words, below, inlined, kernel, mixed
from app.games.accordion.kernels.promise import choose_sweepers, promise
from app.games.accordion.kernels.row import (
    MOVE_BITS,
    REACHES,
    ROW_WORDS,
    RULES,
    Row,
    Rules,
    after,
    dealt,
    groups,
    list_moves,
    load,
    order_key,
    store,
    unpacked_move,
)

# A step is a row's place in the beam and a move from it. A candidate adds its promise in the higher bits.
_STEP_BITS = 31
_SWEEPER_CHOICES = 3
_LANES = 8  # Words in the widest vector.
_MOST_MOVES = 52 * REACHES + _LANES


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


@inlined
def _judge_moves(row: Row, rules: Rules, sweepers: int, moves: Words, count: int, promises: Words) -> None:
    """Takes most of the time. To compile to SIMD, it has no branches and rounds its count up."""
    for move in range((count + _LANES - 1) & -_LANES):
        source, reach = unpacked_move(moves[move])
        promises[move] = promise(after(row, source, reach), rules, sweepers)


@inlined
def _after_step(rows: Words, step: int, rules: Rules) -> Row:
    source, reach = unpacked_move(step & below(MOVE_BITS))
    return dealt(after(load(rows, (step >> MOVE_BITS) * ROW_WORDS), source, reach), rules)


@kernel(f"int64({WORDS}, {RULES}, int64, int64, int64, {WORDS})")
def search(root: Words, rules: Rules, goal: int, width: int, attempt: int, line: Words) -> int:
    """Keeps the `width` most promising rows after each move. Returns the length of the longest `line`.

    Each `attempt` chooses other sweepers, and breaks ties differently.
    """
    rows, next_rows = np.empty(width * ROW_WORDS, np.int64), np.empty(width * ROW_WORDS, np.int64)
    steps = np.empty((52, width), np.int32)
    heap = np.empty(width + 1, np.int64)
    seen = np.zeros(16 * width, np.int64)  # Most duplicates are caught; the width is a power of two.
    moves, promises = np.zeros(_MOST_MOVES, np.int64), np.empty(_MOST_MOVES, np.int64)
    store(rows, 0, dealt(load(root, 0), rules))
    sweepers = choose_sweepers(load(root, 0), attempt % _SWEEPER_CHOICES)

    depth, count = 0, 1
    while count:
        heap[:] = 0
        for parent in range(count):
            row = load(rows, parent * ROW_WORDS)
            move_count = list_moves(row, rules, moves)
            _judge_moves(row, rules, sweepers, moves, move_count, promises)
            for move in range(move_count):
                candidate = promises[move] << _STEP_BITS + 4
                if candidate <= heap[0]:
                    continue
                step = parent << MOVE_BITS | moves[move]
                child = _after_step(rows, step, rules)
                key = mixed(order_key(child) ^ attempt)
                if seen[key & (len(seen) - 1)] != key and groups(child.cards, rules) <= goal:
                    seen[key & (len(seen) - 1)] = key
                    _replace_least(heap, width, candidate | (key >> 40 & 15) << _STEP_BITS | step)
        count = 0
        for place in range(width):
            if heap[place]:
                steps[depth, count] = heap[place] & below(_STEP_BITS)
                store(next_rows, count * ROW_WORDS, _after_step(rows, steps[depth, count], rules))
                count += 1
        rows, next_rows = next_rows, rows
        depth += count > 0

    place = 0
    for move in range(depth - 1, -1, -1):
        line[move] = steps[move, place] & below(MOVE_BITS)
        place = steps[move, place] >> MOVE_BITS
    return depth
