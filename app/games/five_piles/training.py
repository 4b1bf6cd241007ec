"""`python -m app.games.five_piles.training` makes kernels/network.npy again, from a seed."""

import numpy as np

from app.games.five_piles.crowd import NETWORK_FILE
from app.games.five_piles.kernels import network as layout
from app.games.five_piles.kernels.training import learn

_SEED = 1
_FIRST_DEAL = 10**9  # Far from the deals that results are measured on.


def train(rounds: int = 100, games: int = 25_000, pace: float = 0.08) -> None:
    """Trains the network by self-play, at a pace that falls to nothing."""
    network = np.random.default_rng(_SEED).normal(0, 0.03, (layout.ROWS, layout.NEURONS)).astype(np.float32)
    network[layout.WIN_ROWS : layout.WIN_ROWS + 10] *= 6
    network[layout.CARDS_ROWS : layout.CARDS_ROWS + 10] *= 2
    for done in range(rounds):
        learn(network, _FIRST_DEAL + done * games, games, pace * (1 - done / rounds))
        print(f"{(done + 1) * games:,} games")
    np.save(NETWORK_FILE, network.astype(np.float16))


if __name__ == "__main__":
    train()
