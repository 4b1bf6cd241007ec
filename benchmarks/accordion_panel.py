"""Accordion players to check the crowd by. They know of sweepers, but have none of its code or weights.

Half go down a list of rules, as a person taught by a book does. Half search three moves ahead for the line
that leaves the fewest piles behind their sweepers. A card is 4 times its rank plus its suit.
"""

import numpy as np

from app.engine.cards import FULL_DECK, RANKS
from app.engine.kernels.compiler import WORDS, Words, inlined, kernel
from app.engine.kernels.dice import fraction
from app.games.accordion.rules import Accordion

_BREADTH = (6, 3, 3, 0)  # The moves that are tried at each step of a line.
_COVERED = 40  # Piles behind the sweepers that are as bad as covering one.


@inlined
def _can_move(row: Words, source: int, reach: int) -> bool:
    other = source - reach
    return other >= 0 and bool(row[source] >> 2 == row[other] >> 2 or row[source] & 3 == row[other] & 3)


@inlined
def _move(rows: Words, depth: int, size: int, source: int, reach: int) -> None:
    """Writes the row that a move leaves below the one that it was made on."""
    for place in range(size - 1):
        rows[depth + 1, place] = rows[depth, place + (place >= source)]
    rows[depth + 1, source - reach] = rows[depth, source]


@inlined
def _fault(row: Words, sweeper: int, source: int, reach: int) -> int:
    """2 for covering a sweeper, 1 for leaping with one."""
    return 2 if row[source - reach] >> 2 == sweeper else int(row[source] >> 2 == sweeper and reach > 1)


@inlined
def _by_the_book(rows: Words, size: int, sweeper: int, seed: int) -> tuple[int, int]:
    """Spare the sweepers, clear behind them, keep the first pile coverable, and start from the right."""
    row, best, choice, passed = rows[0], -1e9, (0, 0), 0
    for source in range(size - 1, 0, -1):
        passed += row[source] >> 2 == sweeper
        for reach in (3, 1):
            if _can_move(row, source, reach):
                _move(rows, 0, size, source, reach)
                is_open = _can_move(rows[1], 1, 1) or _can_move(rows[1], 3, 3)
                whim = 100 * is_open + 3 * fraction(seed, 1000 * size + 4 * source + reach)
                worth = -1e4 * _fault(row, sweeper, source, reach) - 1e3 * passed + source + reach + whim
                if worth > best:
                    best, choice = worth, (source, reach)
    return choice


@inlined
def _trouble(row: Words, size: int, sweeper: int, seed: int) -> float:
    """Piles behind the sweepers, and more for those that cannot move: how much more is a matter of taste."""
    stuck, unleaping = 1 + fraction(seed, -1), 0.4 * fraction(seed, -2)
    trouble, passed = 0.0, 0
    for place in range(size):
        if row[place] >> 2 == sweeper:
            passed += 1
        elif passed:
            trouble += passed * (1 if _can_move(row, place, 1) or _can_move(row, place, 3) else stuck)
        elif not _can_move(row, place, 3):
            trouble += unleaping
    return trouble + _COVERED * (4 - passed)


@inlined
def _by_search(
    rows: Words, tried: Words, size: int, sweeper: int, seed: int, to_end: bool
) -> tuple[int, int]:
    """The first move of the best line. Working `to_end`, it tries them all, and counts only piles."""
    depth, best, choice, first, whim = 0, 1e9, (0, 0), (0, 0), 0.0
    tried[0, 0], tried[0, 1] = 2 * size, 0
    while depth >= 0:
        tried[depth, 0] -= 1
        source, reach, left = tried[depth, 0] // 2, 1 + tried[depth, 0] % 2 * 2, size - depth
        if source < 1 or (not to_end and tried[depth, 1] == _BREADTH[depth]):
            if depth and not tried[depth, 1]:
                cost = (
                    float(left) if to_end else 20 * left + _trouble(rows[depth], left, sweeper, seed) + whim
                )
                if cost < best:
                    best, choice = cost, first
            depth -= 1
        elif _can_move(rows[depth], source, reach) and (
            to_end or not depth or _fault(rows[depth], sweeper, source, reach) < 2
        ):
            if not depth:
                first, whim = (source, reach), 2 * fraction(seed, 1000 * size + 4 * source + reach)
            _move(rows, depth, left, source, reach)
            tried[depth, 1] += 1
            depth += 1
            tried[depth, 0], tried[depth, 1] = 2 * (left - 1), 0
    return choice


@kernel(f"int64({WORDS}, int64, boolean, float64, int64, int64)")
def _score(cards: Words, sweeper: int, looks_ahead: bool, lapses: float, ending: int, seed: int) -> int:
    rows, tried, size = np.zeros((16, 52), np.int64), np.zeros((16, 2), np.int64), len(cards)
    for place in range(size):
        rows[0, place] = cards[place]
    while True:
        if size > ending and fraction(seed, size) < lapses:
            source = reach = 0
            for pick in range(2, 2 * size):
                is_legal = _can_move(rows[0], pick // 2, 1 + pick % 2 * 2)
                tried[0, 0] = is_legal + (tried[0, 0] if source else 0)
                if is_legal and fraction(seed, 1000 * size + pick) * tried[0, 0] < 1:
                    source, reach = pick // 2, 1 + pick % 2 * 2
        elif size <= ending or looks_ahead:
            source, reach = _by_search(rows, tried, size, sweeper, seed, size <= ending)
        else:
            source, reach = _by_the_book(rows, size, sweeper, seed)
        if not source:
            return size
        _move(rows, 0, size, source, reach)
        size -= 1
        for place in range(size):
            rows[0, place] = rows[1, place]


def score(
    row: Accordion, sweeper: str, seed: int, *, looks_ahead: bool, lapses: float = 0, ending: int = 8
) -> int:
    """One game. In a share of its moves, its `lapses`, the player takes any move at all."""
    cards = np.array([FULL_DECK.index(card) for card in row.tops], np.int64)
    return _score(cards, RANKS.index(sweeper), looks_ahead, lapses, ending, seed)


def scores(row: Accordion, sweeper: str, games: int = 400) -> list[int]:
    return [score(row, sweeper, seed, looks_ahead=seed % 2 == 0) for seed in range(games)]
