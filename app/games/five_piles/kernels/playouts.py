"""Takes Five Piles tables to the model players' kernels."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

import numpy as np

from app.engine.cards import Card, Deck, value_of
from app.engine.kernels.compiler import Words
from app.engine.position import Pile
from app.games.five_piles.kernels.network import KING, NEURONS, PILES, SCRATCH_WORDS, Floats, estimate
from app.games.five_piles.kernels.player import Reals, playouts

NETWORK_FILE = Path(__file__).with_name("network.npy")
ALL_ROWS = 10


@cache
def _network() -> Floats:
    return np.ascontiguousarray(np.load(NETWORK_FILE), np.float32)


def _values(cards: Iterable[Card]) -> list[int]:
    return [value_of(card) for card in cards]


def _words(piles: tuple[Pile, ...]) -> Words:
    """A buried king is left out: it will go as soon as it shows."""
    values = ([value for value in _values(pile[::-1]) if value != KING] for pile in piles)
    return np.array(
        [sum(value << 4 * depth for depth, value in enumerate(pile)) for pile in values], np.int64
    )


def estimate_of_dealing(piles: tuple[Pile, ...], unseen: Deck) -> tuple[float, float]:
    """The network's chance of a win and cards left, if the next row is dealt on these piles."""
    tally = sum(1 << 4 * value for value in _values(unseen))
    scratch, neurons = np.empty(SCRATCH_WORDS, np.int64), np.empty(NEURONS, np.float32)
    return estimate(_words(piles), tally, len(unseen) // PILES, _network(), scratch, neurons)[:2]


def play_shuffles(piles: tuple[Pile, ...], unseen: Deck, players: Reals, rows: int) -> Reals:
    """The players' chances and cards left, so many rows on. Each has its own shuffle of the unseen cards."""
    cards = np.array(sorted(_values(unseen)), np.int64)
    return playouts(_words(piles), cards, True, _network(), players, rows)


def play_deck(deck: Deck, players: Reals) -> list[int]:
    """Each player's final score. They all meet the cards in this order, without knowing it."""
    piles, cards = np.zeros(PILES, np.int64), np.array(_values(deck), np.int64)
    return [int(left) for left in playouts(piles, cards, False, _network(), players, ALL_ROWS)[1]]
