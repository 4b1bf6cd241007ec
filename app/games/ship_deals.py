"""Writes a game's lists of winnable and graded deals. They are seeded, so they come out the same again.

python -m app.games.ship_deals RULES
"""

import json
import math
import random
import sys
from itertools import islice

from app.engine.coaching.grades import GRADES, grade_of
from app.engine.deals import SHORT_NUMBERS
from app.engine.game import Deal, Game
from app.engine.rule_set import RuleSet
from app.engine.solving.solver import is_winnable
from app.games.rule_sets import find_rules, rule_sets_of

_WINNABLE = 200
_OF_EACH_GRADE = 300


def _winnable(rules: RuleSet) -> list[int]:
    numbers = random.Random(rules.name).sample(range(1, SHORT_NUMBERS), 100 * _WINNABLE)
    won = (number for number in numbers if is_winnable(Game(Deal.numbered(rules, number)).position, 60))
    return list(islice(won, _WINNABLE))


def _graded(rules: RuleSet) -> dict[str, list[int]]:
    dice = random.Random(f"1 {rules.name}")
    found: dict[str, list[int]] = {grade: [] for grade in GRADES}
    while any(len(listed) < _OF_EACH_GRADE for listed in found.values()):
        game = Game(Deal.numbered(rules, number := dice.randrange(1, SHORT_NUMBERS)))
        # With cards hidden most deals are lost, and the solver finds that out sooner than the crowd.
        is_lost = rules.hides_cards and not is_winnable(game.position, math.inf)
        graded = None if is_lost else grade_of(game.deal)
        is_wanted = graded and len(found[graded.grade]) < _OF_EACH_GRADE
        if graded and is_wanted and (graded.chance or is_winnable(game.position, math.inf)):
            found[graded.grade].append(number)
    return found


def ship_deals(name: str) -> None:
    """Lists winnable deals for each rule set of a family, and graded ones for its classic game."""
    family = find_rules(name).family
    winnable = {rules.name: _winnable(rules) for rules in rule_sets_of(family)}
    (family.folder / "winnable.json").write_text(json.dumps(winnable) + "\n")
    if grade_of(Deal.numbered(classic := find_rules(family.name), 1)):
        (family.folder / "graded.json").write_text(json.dumps({classic.name: _graded(classic)}) + "\n")


if __name__ == "__main__":
    ship_deals(sys.argv[1])
