"""Does a review hold up, and how long does it take? python -m benchmarks.judging

Model learners and beginners play, the coach reviews, and a panel of players built another way checks each
mistake. Times are the processor's, with nothing remembered from an earlier question.
"""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, cycle
from random import Random
from statistics import mean, median
from time import process_time
from typing import NamedTuple, cast

import click

from app.engine.coaching.analysis import analyse
from app.engine.coaching.crowd import par
from app.engine.coaching.mistakes import ChanceReview, Mistake
from app.engine.coaching.model_player import player_at
from app.engine.coaching.review import review
from app.engine.coaching.rules_of_thumb import allowed
from app.engine.game import Deal, Game
from app.engine.position import DEAL, Move, Position, move_ends
from app.engine.solving.clock import SearchClock
from app.engine.solving.solver import solve
from app.games.accordion import crowd as accordion_crowd
from app.games.accordion.crowd import line_to_the_ending
from app.games.accordion.habits import ENDING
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
HASTY_LAPSES = 0.3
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
        game = game.play(dice.choice(moves) if is_lapse else allowed(course.RULES, game.position, "")[0])
    return game


def leftmost(position: Position, dice: Random) -> Move:
    """Any move of the first pile that has one. It deals last."""
    moves = ([m for m in position.moves if pile[-1] in move_ends(m)] for pile in position.table.piles if pile)
    return dice.choice(next(filter(None, moves), position.moves))


def hasty(position: Position, dice: Random) -> Move:
    """It knows only the first idea (work from the right, or pair before dealing), and often forgets it."""
    if dice.random() < HASTY_LAPSES:
        return dice.choice(position.moves)
    if isinstance(position, Accordion):
        return position.moves[-1]
    return dice.choice([move for move in position.moves if move != DEAL] or [DEAL])


BEGINNERS: dict[str, Callable[[Position, Random], Move]] = {
    "leftmost": leftmost,
    "random": lambda position, dice: dice.choice(position.moves),
    "first-listed": lambda position, _dice: position.moves[0],
    "hasty": hasty,
}


def beginners_game(deal: Deal, beginner: str, seed: int) -> Game:
    game, dice = Game(deal), Random(seed)
    while game.position.moves:
        game = game.play(BEGINNERS[beginner](game.position, dice))
    return game


def accordion_scores(game: Game, move: Move) -> list[int]:
    return accordion_panel.scores(cast(Accordion, game.position.after(move)), game.strategy or "")


def five_piles_scores(game: Game, move: Move) -> list[int]:
    """The panel takes over at the next row: until then, the coach makes the best of either move."""
    if game.position.table.stock < PILES:
        return [solve(game.position.after(move), math.inf).score]
    if move != DEAL and (player := player_at(game := game.play(move))):
        game = Game(game.deal, game.moves + player.line()[:-1])
    return five_piles_panel.scores(cast(FivePiles, game.position), deals_first=True)


class Trial(NamedTuple):
    learner: Callable[[Deal, int], Game]
    panel: Callable[[Game, Move], list[int]]  # Its final scores after a move.
    over_par: int  # A beginner's game that ends this far over par should have a mistake.


GAMES = {
    "accordion": Trial(accordion_learner, accordion_scores, 3),
    "five-piles": Trial(five_piles_learner, five_piles_scores, 4),
}


def rebounds(chances: Sequence[float]) -> bool:
    """Whether the graph falls 30 points and rises 30 again."""
    return any(
        min(max(chances[: at + 1]), max(chances[at:])) - chance >= REBOUND
        for at, chance in enumerate(chances)
    )


class Gain(NamedTuple):
    """What the better move gains for the panel."""

    chance: float
    score: float


CHECKS: dict[str, Callable[[Gain], bool]] = {
    "wins more": lambda gain: gain.chance > 0,
    "wins less": lambda gain: gain.chance < 0,
    "wins 5 points more": lambda gain: gain.chance >= REAL,
    "scores better": lambda gain: gain.score > 0,
    "saves one": lambda gain: gain.score >= 1,
    "saves one or wins 5 points more": lambda gain: gain.score >= 1 or gain.chance >= REAL,
}


def panels_gain(game: Game, mistake: Mistake) -> Gain:
    before = Game(game.deal, game.moves[: mistake.move - 1], strategy=mistake.strategy)
    panel, win = GAMES[game.deal.rules.name].panel, game.family.winning_score
    worse, better = panel(before, mistake.played), panel(before, mistake.better)
    return Gain(round((better.count(win) - worse.count(win)) / len(worse), 6), mean(worse) - mean(better))


def fresh_start() -> float:
    for kept in (*vars(accordion_crowd).values(), *vars(five_piles_crowd).values()):
        if hasattr(kept, "cache_clear"):
            kept.cache_clear()
    return process_time()


def timed_review(game: Game, reviews: list[float], analyses: list[float]) -> ChanceReview:
    """Adds its time to `reviews`, and the times of two of the game's positions to `analyses`."""
    started = fresh_start()
    found = review(game, SECONDS).by_chance
    reviews.append(process_time() - started)
    for made in Random(game.deal.number).sample(range(len(game.moves)), 2):
        started = fresh_start()
        analyse(game.at(made))
        analyses.append(process_time() - started)
    assert found
    return found


def learners(name: str, numbers: range) -> None:
    reviews: list[float] = []
    analyses: list[float] = []
    gains, lost, rebounding = [], [], 0
    for number in numbers:
        game = GAMES[name].learner(Deal.numbered(RULE_SETS[name], number), 10**6 + number)
        found = timed_review(game, reviews, analyses)
        rebounding += rebounds(found.chances)
        gains += [panels_gain(game, mistake) for mistake in found.mistakes]
        lost += [] if game.outcome.won else [bool(found.mistakes)]
    print(f"{name}, a learner: {rebounding} of {len(numbers)} graphs rebound")
    print(f"  {sum(lost)} of {len(lost)} lost games have a mistake. Of {len(gains)} better moves, the panel")
    for what, is_so in CHECKS.items():
        print(f"    {what} after {mean(map(is_so, gains)):.0%}")
    chance, score = map(median, zip(*gains, strict=True))
    print(f"    gains a median of {chance:.1%} in wins, and {score:.1f} in its score")
    print(f"  A review: {spread(reviews)}\n  An analysis: {spread(analyses)}")


def beginners(name: str, numbers: range) -> None:
    """The beginners take the deals in turn. Only a game's costliest mistake is checked."""
    reviews: list[float] = []
    analyses: list[float] = []
    played, costs, saved = Counter[str](), [], {beginner: list[float]() for beginner in BEGINNERS}
    for number, beginner in zip(numbers, cycle(BEGINNERS)):
        game = beginners_game(Deal.numbered(RULE_SETS[name], number), beginner, number)
        if game.outcome.score >= (par(game.deal) or 0) + GAMES[name].over_par:
            played[beginner] += 1
            for mistake in timed_review(game, reviews, analyses).mistakes[:1]:
                costs.append(mistake.cost)
                saved[beginner].append(panels_gain(game, mistake).score)
    played["all"], saved["all"] = played.total(), list(chain(*saved.values()))
    print(f"{name}, beginners' games that end {GAMES[name].over_par} or more over par:")
    for beginner, gains in saved.items():
        real = sum(gain >= 1 for gain in gains)
        print(
            f"  {beginner}: {len(gains)} of {played[beginner]} have a mistake, and {real} of those save one"
        )
    print(f"  The median cost is {median(costs):.1f}, and the panel's is {median(saved['all']):.1f}")
    print(f"  A review: {spread(reviews)}\n  An analysis: {spread(analyses)}")


@click.command()
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--deals", default=200, help="For the learner. The beginners play four times as many.")
@click.option("--first", default=1, help="The number of the first deal.")
def main(games: tuple[str, ...], deals: int, first: int) -> None:
    warm_up()
    with SearchClock().running():
        for name in games or GAMES:
            learners(name, range(first, first + deals))
            beginners(name, range(first, first + len(BEGINNERS) * deals))


if __name__ == "__main__":
    main()
