"""The practised player of Five Piles, and its network."""

import numpy as np
import pytest

from app.games.five_piles.crowd import NETWORK_FILE
from app.games.five_piles.kernels import network as five_piles_sense
from app.games.five_piles.kernels.player import Style, playouts
from app.games.five_piles.kernels.training import learn

NETWORK = np.load(NETWORK_FILE).astype(np.float32)
NO_PILES = np.zeros(5, np.int64)
VALUES = np.arange(52) // 4 + 1


def share_won(network, games, rows=10):
    """By players who slip a little, each with a shuffle of their own."""
    players = np.tile(Style(slip=0.1, greed=0.0, thrift=0.0), (games, 1))
    return playouts(NO_PILES, VALUES, True, network, players, rows)[0].mean()


def test_the_five_piles_player_wins_over_four_in_a_hundred_even_with_slips():
    assert share_won(NETWORK, 20_000) >= 0.043


def test_the_network_foresees_the_share_of_wins():
    """A chance rests on this, since its playouts are cut short and scored by the network."""
    assert share_won(NETWORK, 2000, rows=3) == pytest.approx(0.046, abs=0.004)


def test_self_play_teaches_a_new_network():
    shape = five_piles_sense.ROWS, five_piles_sense.NEURONS
    network = np.random.default_rng(1).normal(0, 0.05, shape).astype(np.float32)
    untaught = share_won(network, 3000)
    learn(network, 10**6, 10_000, 0.08)
    assert share_won(network, 3000) > untaught + 0.015
