"""The practised player of Five Piles, and its network."""

import numpy as np
import pytest

from app.games.five_piles.kernels import network as five_piles_sense
from app.games.five_piles.kernels import playouts as five_piles_playouts
from app.games.five_piles.kernels.player import playouts
from app.games.five_piles.kernels.training import learn

NETWORK = np.load(five_piles_playouts.NETWORK_FILE).astype(np.float32)
NO_PILES = np.zeros(5, np.int64)
VALUES = np.arange(52) // 4 + 1


def test_the_five_piles_player_wins_over_four_in_a_hundred_even_with_slips():
    share, _ = playouts(NO_PILES, VALUES, True, NETWORK, 20_000, 10)
    assert share >= 0.043


def test_the_network_foresees_the_share_of_wins():
    """A chance rests on this, since its playouts are cut short and scored by the network."""
    foreseen, _ = playouts(NO_PILES, VALUES, True, NETWORK, 2000, 3)
    assert foreseen == pytest.approx(0.046, abs=0.004)


def test_self_play_teaches_a_new_network():
    shape = five_piles_sense.ROWS, five_piles_sense.NEURONS
    network = np.random.default_rng(1).normal(0, 0.05, shape).astype(np.float32)
    untaught, _ = playouts(NO_PILES, VALUES, True, network, 3000, 10)
    learn(network, 10**6, 10_000, 0.08)
    assert playouts(NO_PILES, VALUES, True, network, 3000, 10)[0] > untaught + 0.015
