"""Takes Accordion positions to the model players' kernel, and their games back."""

import numpy as np

from app.engine.cards import RANKS
from app.engine.kernels.compiler import Words
from app.engine.position import Move
from app.games.accordion.kernels.player import playouts
from app.games.accordion.kernels.search import decoded, encoded
from app.games.accordion.rules import Accordion


def play_out(position: Accordion, sweeper: str, players: Words) -> Words:
    """For each player, the set of top cards at the end of its game: 13 bits for each suit."""
    return playouts(*encoded(position), RANKS.index(sweeper), players, np.empty(52, np.int64))


def line_to_the_ending(position: Accordion, sweeper: str, player: Words) -> tuple[Move, ...]:
    """It stops sooner if the player is stuck."""
    line = np.zeros(52, np.int64)
    playouts(*encoded(position), RANKS.index(sweeper), player.reshape(1, -1), line)
    return decoded(position, line[line != 0])
