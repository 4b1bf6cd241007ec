"""Does a review hold up, and how long does it take? python -m benchmarks.judging

A model learner plays, the coach reviews, and a panel of players built another way checks each mistake.
Times are the processor's, with nothing remembered from an earlier question.
"""

import math
from collections.abc import Callable, Sequence
from random import Random
from statistics import mean, median
from time import process_time
from typing import cast

import click

from app.engine.coaching.analysis import analyse
from app.engine.coaching.mistakes import Mistake
from app.engine.coaching.model_player import player_at
from app.engine.coaching.review import review
from app.engine.coaching.rules_of_thumb import advice
from app.engine.game import Deal, Game
from app.engine.position import Move
from app.engine.solving.clock import SearchClock
from app.engine.solving.solver import solve
from app.games.accordion import crowd as accordion_crowd
from app.games.accordion.habits import ENDING
from app.games.accordion.kernels.playouts import line_to_the_ending
from app.games.accordion.rules import Accordion
from app.games.five_piles import course
from app.games.five_piles import crowd as five_piles_crowd
from app.games.five_piles.rules import PILES, FivePiles
from app.games.rule_sets import RULE_SETS
from app.games.warm_up import warm_up
from benchmarks import accordion_panel, five_piles_panel
from benchmarks.coach import PUPIL, SECONDS, spread

LEARNERS_SLIP = 60
LEARNERS_LAPSES = 0.2
REBOUND = 0.3
REAL = 0.05


def accordion_learner(deal: Deal, seed: int) -> Game:
    """The pupil, with three times its slips."""
    row = cast(Accordion, Game(deal).position)
    learner = accordion_crowd.model((*PUPIL, 0, LEARNERS_SLIP), ENDING, seed)
    game = Game(deal, line_to_the_ending(row, row.table.suggested_sweeper, learner))
    return Game(deal, game.moves + solve(game.position, math.inf).moves)


def five_piles_learner(deal: Deal, seed: int) -> Game:
    """It follows the course, but now and then plays any move."""
    game, dice = Game(deal), Random(seed)
    while moves := game.position.moves:
        is_lapse = dice.random() < LEARNERS_LAPSES
        game = game.play(dice.choice(moves) if is_lapse else advice(course.RULES, game.position, "").move)
    return game


def accordion_chance(game: Game, sweeper: str | None) -> float:
    return accordion_panel.chance(cast(Accordion, game.position), sweeper or "")


def five_piles_chance(game: Game, _strategy: str | None) -> float:
    """The panel takes over at the next row: until then, the coach makes the best of either move."""
    if (stock := game.position.table.stock) == game.position_after(len(game.moves) - 1).table.stock:
        if stock < PILES:
            return float(solve(game.position, math.inf).score == 0)
        player = player_at(game)
        game = Game(game.deal, game.moves + (player.line() if player else ()))
    table = cast(FivePiles, game.position_after(len(game.moves) - 1))
    if len(table.stock) < PILES:
        return float(solve(game.position, math.inf).score == 0)
    return five_piles_panel.chance_of_dealing(table)


GAMES: dict[str, tuple[Callable[[Deal, int], Game], Callable[[Game, str | None], float]]] = {
    "accordion": (accordion_learner, accordion_chance),
    "five-piles": (five_piles_learner, five_piles_chance),
}


def rebounds(chances: Sequence[float]) -> bool:
    """Whether the graph falls 30 points and rises 30 again."""
    return any(
        min(max(chances[: at + 1]), max(chances[at:])) - chance >= REBOUND
        for at, chance in enumerate(chances)
    )


def panels_gain(game: Game, mistake: Mistake) -> float:
    def after(move: Move) -> float:
        tried = Game(game.deal, (*game.moves[: mistake.move - 1], move))
        return GAMES[game.deal.rules.name][1](tried, mistake.strategy)

    return round(after(mistake.better) - after(mistake.played), 6)


def fresh_start() -> float:
    for kept in (*vars(accordion_crowd).values(), *vars(five_piles_crowd).values()):
        if hasattr(kept, "cache_clear"):
            kept.cache_clear()
    return process_time()


def measure(name: str, numbers: range) -> None:
    reviews, analyses, gains, lost, rebounding = [], [], [], [], 0
    for number in numbers:
        game = GAMES[name][0](Deal.numbered(RULE_SETS[name], number), 10**6 + number)
        started = fresh_start()
        found = review(game, SECONDS).by_chance
        reviews.append(process_time() - started)
        assert found
        rebounding += rebounds(found.chances)
        gains += [panels_gain(game, mistake) for mistake in found.mistakes]
        lost += [] if game.outcome.won else [bool(found.mistakes)]
        for made in Random(number).sample(range(len(game.moves)), 2):
            started = fresh_start()
            analyse(Game(game.deal, game.moves[:made]))
            analyses.append(process_time() - started)
    print(f"{name}: {rebounding} of {len(numbers)} graphs rebound")
    print(f"  {sum(lost)} of {len(lost)} lost games have a mistake")
    print(
        f"  Of {len(gains)} mistakes, the panel gains by the better move in {mean(g > 0 for g in gains):.0%},"
    )
    print(
        f"  5 points or more in {mean(g >= REAL for g in gains):.0%}, and {median(gains):.1%} in the median"
    )
    print(f"  A review: {spread(reviews)}\n  All moves' chances and reasons: {spread(analyses)}")


@click.command()
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--deals", default=200, help="Deals 1 to this are used.")
def main(games: tuple[str, ...], deals: int) -> None:
    warm_up()
    with SearchClock().running():
        for name in games or GAMES:
            measure(name, range(1, deals + 1))


if __name__ == "__main__":
    main()
