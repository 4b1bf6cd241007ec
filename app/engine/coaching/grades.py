"""How kind a deal is: the practised player's share of wins on those very cards."""

import json
import random
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from app.engine.coaching.model_player import practised_at
from app.engine.errors import Unreadable
from app.engine.game import Deal, Game
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet

Grade = Literal["gentle", "medium", "hard"]
GRADES: tuple[Grade, ...] = get_args(Grade)
GRADED_FILE = Path(__file__).with_name("graded.json")

_GENTLE_FROM = 0.5
_HARD_BELOW = 0.15


class Graded(NamedTuple):
    chance: float
    grade: Grade


def is_graded(deal: Deal) -> bool:
    """Needs no kernel."""
    return practised_at(Game(deal)) is not None


@lru_cache(maxsize=4096)
def grade_of(deal: Deal) -> Graded | None:
    """None under a house rule that has no practised player."""
    player = practised_at(Game(deal))
    if player is None:
        return None
    chance = player.chance_of_the_deal()
    return Graded(
        chance, "gentle" if chance >= _GENTLE_FROM else "hard" if chance < _HARD_BELOW else "medium"
    )


@cache
def graded_numbers() -> dict[str, dict[Grade, list[int]]]:
    numbers: dict[str, dict[Grade, list[int]]] = json.loads(GRADED_FILE.read_bytes())
    return numbers


def offers_grades(rules: RuleSet) -> bool:
    return rules.name in graded_numbers()


def graded_deals(rules: RuleSet, grade: Grade, count: int) -> Iterator[Deal]:
    """Winnable deals at random, with no search."""
    if not offers_grades(rules):
        raise Unreadable(Reason("no_grades", title=rules.title))
    return (
        Deal.numbered(rules, number) for number in random.sample(graded_numbers()[rules.name][grade], count)
    )
