"""Five Piles' model players, and what comes of their games. Importing this loads Numba, which is slow."""

from functools import lru_cache

import numpy as np

from app.engine.cards import Deck
from app.engine.coaching.crowd import quirks
from app.engine.coaching.model_player import Forecast
from app.engine.position import Pile
from app.games.five_piles.kernels.player import Reals, Style
from app.games.five_piles.kernels.playouts import estimate_of_dealing, play_deck, play_shuffles

# From expert to careless.
LEVELS = (
    Style(0.05, 0, 0.3),
    Style(0.3, 0.1, 0.1),
    Style(1, 0.5, 0),
    Style(10, 10, 0),
    Style(100, 70, 0),
    Style(100, 30, 0),
)

_WIN_BONUS = 100  # Cards.
_ROWS_PLAYED = 2  # The network then estimates the rest, since wins are too rare to count quickly.


def _one_of_a_kind(style: Style, seed: int, variety: float) -> Reals:
    return np.array(np.multiply(style, quirks(seed, len(style), variety)), np.float64)


_PRACTISED = np.array([_one_of_a_kind(Style(0.1, 0.02, 0.02), seed, 0.8) for seed in range(400)])
_OF_ALL_LEVELS = np.array([_one_of_a_kind(LEVELS[seed % 6], seed, 0.25) for seed in range(120)])


@lru_cache(maxsize=2048)
def forecast_of_dealing(piles: tuple[Pile, ...], unseen: Deck) -> Forecast:
    chance, cards = play_shuffles(piles, unseen, _PRACTISED, _ROWS_PLAYED).mean(axis=1).round(4).tolist()
    return Forecast(chance, cards, _WIN_BONUS)


def forecast_of_ending(score: int) -> Forecast:
    return Forecast(float(score == 0), score, _WIN_BONUS)


def worth_of_dealing(piles: tuple[Pile, ...], unseen: Deck) -> float:
    """By the network alone, which is quick enough to ask about every table."""
    return Forecast(*estimate_of_dealing(piles, unseen), _WIN_BONUS).worth


def share_won(deck: Deck) -> float:
    return play_deck(deck, _PRACTISED).count(0) / len(_PRACTISED)


def scores(deck: Deck) -> tuple[int, ...]:
    """The final scores of players from careless to expert."""
    return tuple(play_deck(deck, _OF_ALL_LEVELS))
