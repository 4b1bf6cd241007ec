"""Do ratings put players in the right order? python -m benchmarks.ratings

Six players from outside the crowd play the same pool of deals. Each is rated many times over, on deals
drawn from the pool for it alone.
"""

from collections.abc import Callable, Sequence
from functools import partial, reduce
from itertools import pairwise
from random import Random
from statistics import mean, median
from typing import Any

import click

from app.engine.coaching.crowd import crowd_scores
from app.engine.game import Deal, Game
from app.features.ratings.formula import Form, share_beaten
from app.games.accordion.rules import Accordion
from app.games.rule_sets import RULE_SETS
from benchmarks import accordion_panel, five_piles_panel


def accordion_score(row: Accordion, seed: int, lapses: float, ending: int) -> int:
    sweeper = row.table.suggested_sweeper
    return accordion_panel.score(row, sweeper, seed, looks_ahead=True, lapses=lapses, ending=ending)


# From careful to careless. Accordion's lapses are set to leave about 2.7, 3.7, 5, 7, 9.3 and 10.8 piles.
LEVELS: dict[str, list[Callable[[Any, int], int]]] = {
    "accordion": [
        partial(accordion_score, lapses=lapses, ending=ending)
        for lapses, ending in ((0, 8), (0.085, 8), (0.19, 6), (0.41, 5), (0.72, 4), (1, 3))
    ],
    "five-piles": [partial(five_piles_panel.score, lapses=lapses) for lapses in (0, 0.1, 0.25, 0.45, 0.7, 1)],
}


def rating(results: Sequence[float]) -> int:
    return reduce(Form.after, results, Form()).rating


def ratings(results: Sequence[float], games: int, seed: int, trials: int) -> list[int]:
    dice = Random(seed)
    return [rating(dice.choices(results, k=games)) for _ in range(trials)]


def times_giving_up_paid(played: Sequence[float], given_up: Sequence[float], trials: int) -> int:
    """Of runs of 20 games, those in which it led to a higher rating on the same deals."""
    runs = (Random(trial).choices(range(len(played)), k=20) for trial in range(trials))
    return sum(rating([given_up[at] for at in run]) > rating([played[at] for at in run]) for run in runs)


def measure(name: str, count: int, trials: int) -> None:
    deals = [Deal.numbered(RULE_SETS[name], number) for number in range(1, count + 1)]
    starts, crowds = [Game(deal).position for deal in deals], [crowd_scores(deal) or () for deal in deals]
    usual, results, paid = median(map(mean, crowds)), [], 0
    for level, play in enumerate(LEVELS[name]):
        scores = [play(start, level * count + seed) for seed, start in enumerate(starts)]
        results.append(beaten := list(map(share_beaten, scores, crowds)))
        given_up = [
            share_beaten(start.score, crowd) if mean(crowd) > usual else beat
            for start, crowd, beat in zip(starts, crowds, beaten, strict=True)
        ]
        paid += times_giving_up_paid(beaten, given_up, trials)
        print(f"{name} level {level + 1}: mean score {mean(scores):.2f}, beats {mean(beaten):.0%},", end=" ")
        print(f"rated {median(ratings(beaten, 20, 0, trials)):.0f} after 20 games,", end=" ")
        print(f"or {median(ratings(given_up, 20, 0, trials)):.0f} giving up the harder half")
    print(f"  Giving up paid in {paid} of {trials * len(results)} runs of 20 games")
    for games in (7, 20, 50, 100):
        rated = [ratings(beaten, games, level, trials) for level, beaten in enumerate(results)]
        right = [mean(map(int.__gt__, better, worse)) for better, worse in pairwise(rated)]
        print(f"  Neighbours in the right order after {games} games:", *(f"{share:.0%}" for share in right))


@click.command()
@click.argument("games", nargs=-1, type=click.Choice(list(LEVELS)))
@click.option("--deals", default=1500, help="The size of the pool.")
@click.option("--trials", default=2000, help="How often each player is rated.")
def main(games: tuple[str, ...], deals: int, trials: int) -> None:
    for name in games or LEVELS:
        measure(name, deals, trials)


if __name__ == "__main__":
    main()
