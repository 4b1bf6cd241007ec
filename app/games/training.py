"""Makes what the practised players ship with. Every step is seeded, so it makes the same files again.

python -m app.games.training accordion | five-piles | grades
"""

import json
import math
import random
from itertools import count

import click
import numpy as np

from app.engine.coaching.grades import GRADED_FILE, GRADES, grade_of
from app.engine.deals import SHORT_NUMBERS, numbered_deck
from app.engine.game import Deal, Game
from app.engine.solving.solver import is_winnable
from app.games.accordion import habits
from app.games.accordion.habits import Habits
from app.games.accordion.rules import AccordionRules
from app.games.rule_sets import classic_rule_sets

_SEED = 1
_FIRST_DEAL = 10**9  # Far from the deals that results are measured on.


@click.group()
def train() -> None:
    """Writes one of the shipped files. The grades depend on the other two."""


@train.command()
def accordion(generations: int = 20, pupils: int = 24, deals: int = 1500) -> None:
    """Weighs the habits by the cross-entropy method. A leap's weight is fixed, to give the slips a scale."""
    from app.games.accordion.kernels.playouts import wins

    dice = np.random.default_rng(_SEED)
    mean = np.array(Habits(3000, -40, -40, 150, 80, 20, 20, 20), float)
    spread = np.array(Habits(1000, 20, 30, 100, 0, 20, 20, 40), float)
    numbers = count(_FIRST_DEAL)
    for generation in range(generations):
        rows = [AccordionRules().start(numbered_deck(next(numbers))) for _ in range(deals)]
        starts = [(row, row.table.suggested_sweeper) for row in rows]
        tried = np.rint(dice.normal(mean, spread, (pupils, len(mean)))).astype(int)
        won = [
            sum(wins(*start, Habits(*weights), range(game, game + 1)) for game, start in enumerate(starts))
            for weights in tried
        ]
        best = tried[np.argsort(won, kind="stable")[-pupils // 4 :]]
        mean, spread = best.mean(axis=0), 0.75 * spread + 0.25 * best.std(axis=0)
        click.echo(f"Generation {generation + 1} wins {np.mean(won) / deals:.1%}")
    found = Habits(*map(round, mean))
    habits.WEIGHTS_FILE.write_text(json.dumps(found._asdict(), indent=2) + "\n")


@train.command()
def five_piles(rounds: int = 100, games: int = 25_000, pace: float = 0.08) -> None:
    """Trains the network by self-play, at a pace that falls to nothing."""
    from app.games.five_piles.kernels import network as sense
    from app.games.five_piles.kernels.playouts import NETWORK_FILE
    from app.games.five_piles.kernels.training import learn

    network = np.random.default_rng(_SEED).normal(0, 0.03, (sense.ROWS, sense.NEURONS)).astype(np.float32)
    network[sense.WIN_ROWS : sense.WIN_ROWS + 10] *= 6
    network[sense.CARDS_ROWS : sense.CARDS_ROWS + 10] *= 2
    for done in range(rounds):
        learn(network, _FIRST_DEAL + done * games, games, pace * (1 - done / rounds))
        click.echo(f"{(done + 1) * games:,} games")
    np.save(NETWORK_FILE, network.astype(np.float16))


@train.command()
def grades(deals: int = 300) -> None:
    """Lists winnable deals of each grade, drawn from the numbers that new deals have."""
    numbers: dict[str, dict[str, list[int]]] = {}
    for rules in classic_rule_sets():
        dice = random.Random(f"{_SEED} {rules.name}")
        found = numbers[rules.name] = {grade: [] for grade in GRADES}
        while any(len(listed) < deals for listed in found.values()):
            number = dice.randrange(1, SHORT_NUMBERS)
            deal = Deal.numbered(rules, number)
            if is_winnable(Game(deal).position, math.inf) and (graded := grade_of(deal)):
                found[graded.grade].append(number)
        click.echo(f"{rules.name}: " + ", ".join(f"{len(found[grade])} {grade}" for grade in GRADES))
        numbers[rules.name] = {grade: listed[:deals] for grade, listed in found.items()}
    GRADED_FILE.write_text(json.dumps(numbers) + "\n")


if __name__ == "__main__":
    train()
