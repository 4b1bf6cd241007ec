"""How well the coach plays and teaches, on one core: python -m benchmarks.coach --help

Times are the processor's, so that a busy machine adds little to them.
"""

from collections import Counter
from statistics import mean
from time import process_time

import click
import numpy as np

from app.engine.cards import rank_of
from app.engine.coaching.grades import grade_of
from app.engine.coaching.hints import hint
from app.engine.game import Deal, Game
from app.engine.position import Move, move_ends
from app.engine.rule_set import RuleSet
from app.engine.solving.clock import SearchClock
from app.engine.solving.solver import is_winnable
from app.games.accordion.crowd import SLIP, model, play_out, share_won
from app.games.accordion.habits import ENDING, Habits
from app.games.accordion.rules import Accordion
from app.games.rule_sets import RULE_SETS, classic_rule_sets
from app.games.warm_up import warm_up

SECONDS = 5
# So that the coach does not mark its own work, a pupil has six habits, other weights and its own slips.
PUPIL = Habits(3900, -49, -53, 340, 80, 20, near_leaps=0, sweeps=0)
PUPILS_GAMES = np.array([model((*PUPIL, 0, SLIP), ENDING, seed) for seed in range(10**6, 10**6 + 200)])


def pupils_chance(game: Game, sweeper: str | None) -> float:
    assert isinstance(game.position, Accordion) and sweeper
    return share_won(play_out(game.position, sweeper, PUPILS_GAMES))


def spread(seconds: list[float]) -> str:
    middle, p95, worst = np.percentile(seconds, [50, 95, 100]) * 1000
    return f"median {middle:.0f} ms, p95 {p95:.0f} ms, worst {worst:.0f} ms"


def followed(deal: Deal, times: list[float], *, peek: bool) -> tuple[Game, str | None]:
    """The game that hints alone play, and the sweeper that the first one named."""
    game, sweeper = Game(deal), None
    plan: tuple[Move, ...] = ()
    while game.position.moves:
        started = process_time()
        found = hint(game, plan, SECONDS, peek=peek)
        times.append(process_time() - started)
        game, plan, sweeper = game.play(found.move or ""), found.plan, sweeper or found.strategy
    return game, sweeper


def accordion_hints(deals: int) -> None:
    times: list[float] = []
    rules = RULE_SETS["accordion"]
    lines = [followed(Deal.numbered(rules, number), times, peek=True) for number in range(1, deals + 1)]
    covering = sum(
        any(rank_of(move_ends(move)[1]) == sweeper for move in game.moves[: 52 - ENDING])
        for game, sweeper in lines
    )
    won = sum(game.outcome.won for game, _ in lines)
    print(f"accordion hints: {won} of {deals} won, {covering} cover their sweeper early; {spread(times)}")
    for made in (0, 10, 20, 30):
        chance = mean(pupils_chance(Game(game.deal, game.moves[:made]), sweeper) for game, sweeper in lines)
        print(f"  the pupil's chance after {made}: {chance:.0%}")


def five_piles_hints(deals: int) -> None:
    for peek in (False, True):
        times: list[float] = []
        for number in range(1, deals + 1):
            followed(Deal.numbered(RULE_SETS["five-piles"], number), times, peek=peek)
        print(f"five-piles hints, {'peeking' if peek else 'fair'}: {spread(times)}")


def grades(rules: RuleSet, count: int) -> None:
    deals = (Deal.numbered(rules, number) for number in range(1, count + 1))
    found = (grade_of(deal) for deal in deals if is_winnable(Game(deal).position, SECONDS))
    print(f"{rules.name} grades of the winnable among {count}: {dict(Counter(g.grade for g in found if g))}")


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(["hints", "grades"]), required=True)
@click.option("--deals", default=60, help="Deals 1 to this are used; ten times as many for grades.")
def main(parts: tuple[str, ...], deals: int) -> None:
    warm_up()
    with SearchClock().running():
        if "hints" in parts:
            accordion_hints(deals)
            five_piles_hints(deals)
        for rules in classic_rule_sets() if "grades" in parts else ():
            grades(rules, 10 * deals)


if __name__ == "__main__":
    main()
