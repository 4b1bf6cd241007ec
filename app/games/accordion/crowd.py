"""Accordion's model players, and what comes of their games. Importing this loads Numba, which is slow."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from app.engine.cards import RANKS, SUITS, Card, rank_of, suit_of
from app.engine.coaching.crowd import quirks
from app.engine.kernels.compiler import Words
from app.engine.position import Move
from app.games.accordion.habits import ENDING, weights
from app.games.accordion.kernels.playouts import line_to_the_ending, play_out
from app.games.accordion.rules import Accordion

SLIP = 20  # The scale of an expert's misjudgements, in the units of the weights: a quarter of a leap.
# From expert to careless: how far each level slips, and how many piles it works out.
LEVELS = ((SLIP, 8), (60, 8), (120, 6), (300, 5), (1200, 4), (20_000, 3))

_FIRST_PLAYOUTS = 80  # If none of these wins, the rest are spared.
_WINS_SHOWN = 8


def model(habits: Iterable[float], slip: float, ending: int, seed: int) -> Words:
    """A player as the kernel takes it."""
    return np.rint([*habits, slip, ending, seed]).astype(np.int64)


def _one_of_a_kind(slip: float, ending: int, seed: int, variety: float) -> Words:
    *habits, slip = np.multiply((*weights(), slip), quirks(seed, len(weights()) + 1, variety))
    return model(habits, slip, ending, seed)


_PRACTISED = np.array([_one_of_a_kind(30, ENDING, seed, 0.5) for seed in range(400)])
_OF_ALL_LEVELS = np.array([_one_of_a_kind(*LEVELS[seed % 6], seed, 0.25) for seed in range(120)])


@lru_cache(maxsize=1024)
def _cards_left(position: Accordion, sweeper: str) -> Words:
    if position.score <= ENDING:
        return play_out(position, sweeper, _PRACTISED[:1])
    left = play_out(position, sweeper, _PRACTISED[:_FIRST_PLAYOUTS])
    if not share_won(left):
        return left
    return np.concatenate([left, play_out(position, sweeper, _PRACTISED[_FIRST_PLAYOUTS:])])


def share_won(left: Words) -> float:
    """Of the games that left these sets of cards."""
    return int(np.count_nonzero(left & left - 1 == 0)) / len(left)


def chance(position: Accordion, sweeper: str) -> float:
    return share_won(_cards_left(position, sweeper))


def shares_left(position: Accordion, sweeper: str) -> dict[Card, float]:
    """For each top card, the share of the playouts that end with it still on top of a pile."""
    bits = [13 * SUITS.index(suit_of(card)) + RANKS.index(rank_of(card)) for card in position.tops]
    shares = (_cards_left(position, sweeper)[:, None] >> bits & 1).mean(axis=0)
    return dict(zip(position.tops, shares.tolist(), strict=True))


@lru_cache(maxsize=64)
def wins(position: Accordion, sweeper: str) -> tuple[tuple[Move, ...], ...]:
    """The moves, down to the ending, of a few playouts that win."""
    left = _cards_left(position, sweeper)
    winners = np.flatnonzero(left & left - 1 == 0)[:_WINS_SHOWN]
    return tuple(line_to_the_ending(position, sweeper, _PRACTISED[each]) for each in winners)


def scores(position: Accordion, sweeper: str) -> tuple[int, ...]:
    """Of players of all levels."""
    return tuple(left.bit_count() for left in play_out(position, sweeper, _OF_ALL_LEVELS).tolist())


def line_by_habit(position: Accordion, sweeper: str) -> tuple[Move, ...]:
    """The moves that the habits make, with no slips, down to the ending."""
    return line_to_the_ending(position, sweeper, model(weights(), 0, ENDING, 0))
