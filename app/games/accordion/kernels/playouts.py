"""Takes Accordion positions to the practised player's kernel, and its moves back."""

import numpy as np

from app.engine.cards import RANKS
from app.engine.position import Move
from app.games.accordion.habits import ENDING, Habits
from app.games.accordion.kernels.player import playouts
from app.games.accordion.kernels.search import decoded, encoded
from app.games.accordion.rules import Accordion

SLIP = 20  # The scale of its misjudgements, in the units of the weights: a quarter of a leap.


def wins(position: Accordion, sweeper: str, weights: Habits, games: range) -> int:
    """How many it wins of these playouts, each of which has its own slips."""
    line, rank = np.empty(52, np.int64), RANKS.index(sweeper)
    return playouts(
        *encoded(position), rank, np.array(weights, np.int64), SLIP, ENDING, games.start, len(games), line
    )


def line_to_the_ending(position: Accordion, sweeper: str, weights: Habits) -> tuple[Move, ...]:
    """Without slips. It stops sooner if it is stuck."""
    line, rank = np.zeros(52, np.int64), RANKS.index(sweeper)
    playouts(*encoded(position), rank, np.array(weights, np.int64), 0, ENDING, 0, 1, line)
    return decoded(position, line[line != 0])
