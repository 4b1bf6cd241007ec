"""Five Piles' model players, and what comes of their games. Importing this loads Numba, which is slow."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from app.engine.cards import Deck, value_of
from app.engine.coaching.crowd import quirks
from app.engine.coaching.model_player import Forecast
from app.engine.kernels.compiler import Words
from app.engine.position import Pile
from app.games.five_piles.kernels.network import KING, NEURONS, PILES, SCRATCH_WORDS, Floats, estimate
from app.games.five_piles.kernels.player import Reals, Style, playouts

NETWORK_FILE = Path(__file__).parent / "kernels" / "network.npy"

# From expert to careless.
LEVELS = (
    Style(0.05, 0, 0.3),
    Style(0.3, 0.1, 0.1),
    Style(1, 0.5, 0),
    Style(10, 10, 0),
    Style(100, 70, 0),
    Style(100, 30, 0),
)

WIN_BONUS = 100  # Cards.
_ALL_ROWS = 10
_ROWS_PLAYED = 2  # The network then estimates the rest, since wins are too rare to count quickly.


def _varied_player(style: Style, seed: int, variety: float) -> Reals:
    return np.array(np.multiply(style, quirks(seed, len(style), variety)), np.float64)


_PRACTISED = np.array([_varied_player(Style(0.1, 0.02, 0.02), seed, 0.8) for seed in range(400)])
_OF_ALL_LEVELS = np.array([_varied_player(LEVELS[seed % 6], seed, 0.25) for seed in range(120)])


@lru_cache(maxsize=2048)
def forecast_of_dealing(piles: tuple[Pile, ...], unseen: Deck) -> Forecast:
    """Each player has its own shuffle of the unseen cards."""
    stock = np.array(sorted(map(value_of, unseen)), np.int64)
    results = playouts(_words(piles), stock, True, _network(), _PRACTISED, _ROWS_PLAYED)
    chance, cards = results.mean(axis=1).round(4).tolist()
    return Forecast(chance, cards, WIN_BONUS)


def worth_of_dealing(piles: tuple[Pile, ...], unseen: Deck) -> float:
    """By the network alone, which is quick enough to ask about every table."""
    tally = sum(1 << 4 * value_of(card) for card in unseen)
    scratch, neurons = np.empty(SCRATCH_WORDS, np.int64), np.empty(NEURONS, np.float32)
    chance, cards, _ = estimate(_words(piles), tally, len(unseen) // PILES, _network(), scratch, neurons)
    return Forecast(chance, cards, WIN_BONUS).worth


def share_won(deck: Deck) -> float:
    return scores(deck, _PRACTISED).count(0) / len(_PRACTISED)


def scores(deck: Deck, players: Reals = _OF_ALL_LEVELS) -> tuple[int, ...]:
    """Each player's final score. They all meet the cards in this order, without knowing it."""
    piles, stock = np.zeros(PILES, np.int64), np.array([value_of(card) for card in deck], np.int64)
    return tuple(map(int, playouts(piles, stock, False, _network(), players, _ALL_ROWS)[1]))


@cache
def _network() -> Floats:
    return np.ascontiguousarray(np.load(NETWORK_FILE), np.float32)


def _words(piles: tuple[Pile, ...]) -> Words:
    """A buried king is left out: it will go as soon as it shows."""
    values = ([value for value in map(value_of, pile[::-1]) if value != KING] for pile in piles)
    return np.array(
        [sum(value << 4 * depth for depth, value in enumerate(pile)) for pile in values], np.int64
    )
