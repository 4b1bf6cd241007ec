"""The crowd: seeded model players of different habits and strengths, who see only what a person sees."""

import math
from functools import lru_cache
from random import Random
from statistics import NormalDist, median_low

from app.engine.coaching.model_player import practised_at
from app.engine.game import Deal, Game

CROWD_VERSION = 1  # Raise it with any change to the scores that the crowd makes on a deal.


@lru_cache(maxsize=512)
def crowd_scores(deal: Deal) -> tuple[int, ...] | None:
    """What players from careless to expert score on these very cards, the best first. None with no crowd."""
    player = practised_at(Game(deal))
    return tuple(sorted(player.scores_of_the_deal())) if player else None


def par(deal: Deal) -> int | None:
    """The crowd's median score."""
    scores = crowd_scores(deal)
    return median_low(scores) if scores else None


def quirks(seed: int, count: int, variety: float) -> list[float]:
    """Factors around 1 that make one player unlike the rest. They are the same in every version of Python."""
    dice = Random(seed)
    return [math.exp(NormalDist(0, variety).inv_cdf(dice.random())) for _ in range(count)]
