"""What the course is worth: python -m benchmarks.course --help

`ideas` plays by nothing but the first few ideas. `tips` times the tip on a result, in processor time.
`reasons` counts the mistakes whose reason names its cards.
"""

from collections import Counter
from collections.abc import Iterable
from random import Random
from statistics import mean
from time import process_time

import click

from app.engine.coaching.course import Course
from app.engine.coaching.mistakes import review_by_chance
from app.engine.coaching.rules_of_thumb import RulesOfThumb, allowed, best_score
from app.engine.game import Deal, Game
from app.engine.rule_set import RuleSet
from app.engine.shipped_deals import graded_numbers
from app.features.learn.lessons import COURSES
from benchmarks.coach import spread

LEARNERS_LAPSES = 0.1
DEALS_TO_A_GENTLE_ROUND = 500  # For so many deals, every gentle deal is played once.


def played(deal: Deal, course: Course, known: RulesOfThumb, seed: int, lapses: float = 0) -> Game:
    """Draws lots among the moves that the rules allow, and at a lapse among all moves."""
    position, dice, line = Game(deal).position, Random(f"{deal.number} {seed}"), []
    strategy = course.strategy_of(Game(deal))
    while position.moves:
        line.append(dice.choice(allowed(() if dice.random() < lapses else known, position, strategy)))
        position = position.after(line[-1])
    return Game(deal, tuple(line), strategy=strategy or None)


def numbered(rules: RuleSet, numbers: Iterable[int]) -> list[Deal]:
    return [Deal.numbered(rules, number) for number in numbers]


def ideas(course: Course, deals: list[Deal]) -> None:
    rules = deals[0].rules
    gentle = numbered(rules, graded_numbers(rules)["gentle"][: len(deals)])
    rounds = range(max(1, len(deals) // DEALS_TO_A_GENTLE_ROUND))
    for count, name in enumerate(["a beginner", *(f"and {idea.name}" for idea in course.ideas)]):
        known = course.up_to(count)
        ends = [played(deal, course, known, 0).outcome for deal in deals]
        gentle_wins = [played(deal, course, known, seed).outcome.won for deal in gentle for seed in rounds]
        print(
            f"  {name}: mean score {mean(end.score for end in ends):.1f},"
            f" wins {mean(end.won for end in ends):.1%},"
            f" and {mean(gentle_wins):.1%} of {len(gentle_wins):,} games of gentle deals"
        )


def tips(course: Course, deals: list[Deal]) -> None:
    for count in range(len(course.ideas) + 1):
        times, given = [], Counter[str]()
        for deal in deals:
            game = played(deal, course, course.up_to(count), 0)
            if not game.outcome.won:
                best_score.cache_clear()
                started = process_time()
                tip = course.tip(game)
                times.append(process_time() - started)
                given[tip.idea if tip else "none"] += 1
        print(f"  a player of {count} ideas: {spread(times or [0])}; {dict(given.most_common())}")


def reasons(course: Course, deals: list[Deal]) -> None:
    games = (played(deal, course, course.rules, 0, LEARNERS_LAPSES) for deal in deals)
    reviews = filter(None, (review_by_chance(game) for game in games))
    found = [mistake.reason for review in reviews for mistake in review.mistakes]
    shown = sum(bool(reason.cards and reason.line) for reason in found)
    kinds = ", ".join(f"{code} {count}" for code, count in Counter(each.code for each in found).most_common())
    print(f"  {shown} of {len(found)} reasons have cards and a line ({kinds})")


PARTS = {part.__name__: part for part in (ideas, tips, reasons)}


@click.command(help=__doc__)
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)), required=True)
@click.option("--deals", default=300, help="Deals 1 to this are used.")
def main(parts: tuple[str, ...], deals: int) -> None:
    for part in parts:
        for rules, course in COURSES:
            print(f"{rules.name}, {part}:", flush=True)
            PARTS[part](course, numbered(rules, range(1, deals + 1)))


if __name__ == "__main__":
    main()
