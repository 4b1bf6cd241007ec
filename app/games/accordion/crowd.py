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

# The weights of the habits, then of a move's lying further right, then the scale of the slips.
Style = tuple[int, ...]
_SCHOOLS: tuple[Style, ...] = (
    (*weights(), 0, 45),  # Well drilled.
    (*weights(), 4, 90),  # Hasty.
    (3000, -120, -20, 40, 10, 0, 0, 0, 8, 15),  # By the course: they clear from the right, and count little.
    (3000, -70, -40, 80, 40, 10, 10, 30, 8, 30),  # Between the course and the drill.
)
_FIRST_PLAYOUTS = 80  # If none of these wins, the rest are spared.
_WINS_SHOWN = 8


def model(style: Iterable[float], ending: int, seed: int, foresight: int = 0) -> Words:
    """A player as the kernel takes it. With `foresight`, it follows its first choices that many moves on."""
    return np.rint([*style, ending, foresight, seed]).astype(np.int64)


def _one_of_a_kind(style: Style, ending: int, seed: int, variety: float, foresight: int = 0) -> Words:
    return model(np.multiply(style, quirks(seed, len(style), variety)), ending, seed, foresight)


_PRACTISED = np.array([_one_of_a_kind(_SCHOOLS[seed % 4], ENDING, seed, 0.6) for seed in range(240)])
_FAR_SIGHTED = np.array(
    [_one_of_a_kind(_SCHOOLS[1 + seed % 2], ENDING, seed, 0.6, foresight=2) for seed in range(1000, 1080)]
)
_OF_ALL_LEVELS = np.array(
    [
        _one_of_a_kind((*weights(), 0, slip), ending, seed, 0.25)
        for seed, (slip, ending) in enumerate(20 * LEVELS)
    ]
)


@lru_cache(maxsize=1024)
def cards_left(position: Accordion, sweeper: str) -> Words:
    """The set of top cards that each playout ends with."""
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
    return share_won(cards_left(position, sweeper))


@lru_cache(maxsize=64)
def far_sighted_chance(position: Accordion, sweeper: str) -> float:
    """A second opinion, from players who look ahead. They are too slow to ask about every move."""
    return share_won(play_out(position, sweeper, _FAR_SIGHTED))


@lru_cache(maxsize=128)
def shares_left(position: Accordion, sweeper: str) -> dict[Card, float]:
    """For each top card, the share of the playouts that end with it still on top of a pile."""
    bits = [13 * SUITS.index(suit_of(card)) + RANKS.index(rank_of(card)) for card in position.tops]
    shares = (cards_left(position, sweeper)[:, None] >> bits & 1).mean(axis=0)
    return dict(zip(position.tops, shares.tolist(), strict=True))


@lru_cache(maxsize=64)
def wins(position: Accordion, sweeper: str) -> tuple[tuple[Move, ...], ...]:
    """The moves, down to the ending, of a few playouts that win."""
    left = cards_left(position, sweeper)
    winners = np.flatnonzero(left & left - 1 == 0)[:_WINS_SHOWN]
    return tuple(line_to_the_ending(position, sweeper, _PRACTISED[each]) for each in winners)


def scores(position: Accordion, sweeper: str) -> tuple[int, ...]:
    """Of players of all levels."""
    return tuple(left.bit_count() for left in play_out(position, sweeper, _OF_ALL_LEVELS).tolist())


def line_by_habit(position: Accordion, sweeper: str) -> tuple[Move, ...]:
    """The moves that the habits make, with no slips, down to the ending."""
    return line_to_the_ending(position, sweeper, model((*weights(), 0, 0), ENDING, 0))
