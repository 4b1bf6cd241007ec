"""What careless play scores, as a yardstick."""

import random
from statistics import median_low

from app.engine.game import Deal, Game
from app.engine.position import DEAL

_GAMES = 15


def careless_score(deal: Deal) -> int:
    """The usual score of playing any move that comes to hand."""
    dice, scores = random.Random(0), []
    for _ in range(_GAMES):
        position = Game(deal).position
        while position.moves:
            position = position.after(
                dice.choice([move for move in position.moves if move != DEAL] or [DEAL])
            )
        scores.append(position.score)
    return median_low(scores)
