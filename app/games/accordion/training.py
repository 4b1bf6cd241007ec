"""`python -m app.games.accordion.training` makes weights.json again, from a seed."""

import json
from itertools import count

import numpy as np

from app.engine.deals import numbered_deck
from app.games.accordion.crowd import SLIP, model, play_out, share_won
from app.games.accordion.habits import ENDING, WEIGHTS_FILE, Habits
from app.games.accordion.rules import AccordionRules

_SEED = 1
_FIRST_DEAL = 10**9  # Far from the deals that results are measured on.


def train(generations: int = 20, pupils: int = 24, deals: int = 1500) -> None:
    """Weighs the habits by the cross-entropy method. A leap's weight is fixed, since only ratios matter."""
    dice = np.random.default_rng(_SEED)
    mean = np.array(Habits(3000, -40, -40, 150, 80, 20, 20, 20), float)
    spread = np.array(Habits(1000, 20, 30, 100, 0, 20, 20, 40), float)
    numbers = count(_FIRST_DEAL)
    for generation in range(generations):
        rows = [AccordionRules().start(numbered_deck(next(numbers))) for _ in range(deals)]
        starts = [(row, row.table.suggested_sweeper) for row in rows]
        tried = np.rint(dice.normal(mean, spread, (pupils, len(mean)))).astype(int)
        won = [
            sum(
                share_won(play_out(*start, model((*weights, 0, SLIP), ENDING, seed)[None]))
                for seed, start in enumerate(starts)
            )
            for weights in tried
        ]
        best = tried[np.argsort(won, kind="stable")[-pupils // 4 :]]
        mean, spread = best.mean(axis=0), 0.75 * spread + 0.25 * best.std(axis=0)
        print(f"Generation {generation + 1} wins {np.mean(won) / deals:.1%}")
    found = Habits(*map(round, mean))
    WEIGHTS_FILE.write_text(json.dumps(found._asdict(), indent=2) + "\n")


if __name__ == "__main__":
    train()
