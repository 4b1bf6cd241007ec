"""How easy a deal is: the crowd's share of wins on those very cards, and its par."""

import random
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Literal, NamedTuple, get_args

from app.engine.coaching.crowd import par
from app.engine.coaching.model_player import practised_at
from app.engine.errors import Unreadable
from app.engine.game import Deal, Game
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet
from app.engine.shipped_deals import graded_numbers

Grade = Literal["gentle", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)

_GENTLE_FROM = 0.5
_HARD_BELOW = 0.15


class Graded(NamedTuple):
    chance: float
    grade: Grade
    par: int | None


@lru_cache(maxsize=4096)
def grade_of(deal: Deal) -> Graded | None:
    """Plays the deal out many times. None under a rule set that has no crowd."""
    player = practised_at(Game(deal))
    if player is None:
        return None
    chance = player.chance_of_the_deal()
    grade: Grade = "gentle" if chance >= _GENTLE_FROM else "hard" if chance < _HARD_BELOW else "medium"
    return Graded(chance, grade, par(deal))


def offers_grades(rules: RuleSet) -> bool:
    return bool(graded_numbers(rules))


def listed_grade(rules: RuleSet, number: int | None) -> Grade | None:
    """Looks the deal up in the game's list of graded deals, so no search is needed."""
    return _grades_by_number(rules).get(number)


@cache
def _grades_by_number(rules: RuleSet) -> dict[int | None, Grade]:
    return {number: grade for grade in GRADES for number in graded_numbers(rules).get(grade, ())}


def graded_deals(rules: RuleSet, grade: Grade, count: int) -> Iterator[Deal]:
    """Winnable deals at random, with no search."""
    if not offers_grades(rules):
        raise Unreadable(Reason("no_grades", title=rules.title))
    return (Deal.numbered(rules, number) for number in random.sample(graded_numbers(rules)[grade], count))
