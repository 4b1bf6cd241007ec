"""Five Piles' model players, and what comes of their games. Importing this loads Numba, which is slow."""

from functools import lru_cache

import numpy as np

from app.engine.cards import Deck
from app.engine.coaching.crowd import quirks
from app.engine.position import Pile
from app.games.five_piles.kernels.player import Reals, Style
from app.games.five_piles.kernels.playouts import play_deck, play_shuffles

# From expert to careless.
LEVELS = (
    Style(0.05, 0, 0.3),
    Style(0.3, 0.1, 0.1),
    Style(1, 0.5, 0),
    Style(10, 10, 0),
    Style(100, 70, 0),
    Style(100, 30, 0),
)

_ROWS_PLAYED = 2  # After these the network scores a playout: wins alone are too rare to count quickly.


def _one_of_a_kind(style: Style, seed: int, variety: float) -> Reals:
    return np.array(np.multiply(style, quirks(seed, len(style), variety)), np.float64)


_PRACTISED = np.array([_one_of_a_kind(Style(0.1, 0.02, 0.02), seed, 0.8) for seed in range(400)])
_OF_ALL_LEVELS = np.array([_one_of_a_kind(LEVELS[seed % 6], seed, 0.25) for seed in range(120)])


@lru_cache(maxsize=2048)
def chance_of_dealing(piles: tuple[Pile, ...], unseen: Deck) -> float:
    return round(float(play_shuffles(piles, unseen, _PRACTISED, _ROWS_PLAYED).mean()), 4)


def share_won(deck: Deck) -> float:
    return play_deck(deck, _PRACTISED).count(0) / len(_PRACTISED)


def scores(deck: Deck) -> tuple[int, ...]:
    """Of players of all levels."""
    return tuple(play_deck(deck, _OF_ALL_LEVELS))
