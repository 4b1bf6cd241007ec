"""Deals that are known to be winnable, handed out with no wait.

`python -m app.games.winnable` writes winnable.json afresh.
"""

import json
import random
import secrets
from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from app.engine.deals import SHORT_NUMBERS, random_number
from app.engine.game import Deal, Game
from app.engine.rule_set import RuleSet
from app.engine.solving.clock import search_time
from app.engine.solving.solver import is_winnable
from app.games.rule_sets import RULE_SETS

_SHIPPED = Path(__file__).with_name("winnable.json")
_SHIPPED_OF_EACH = 200
_RESERVOIR = 16
_REFILL_SECONDS = 0.1


@cache
def shipped_numbers() -> dict[str, list[int]]:
    """Winnable deals of each rule set, for when no fresh one is ready."""
    numbers: dict[str, list[int]] = json.loads(_SHIPPED.read_bytes())
    return numbers


class WinnableDeals:
    def __init__(self) -> None:
        self._fresh: defaultdict[RuleSet, deque[int]] = defaultdict(deque)

    def take(self, rules: RuleSet) -> int | None:
        """None only for a rule set that ships with no deals, while no fresh one is ready."""
        try:
            return self._fresh[rules].popleft()
        except IndexError:
            return secrets.choice(shipped) if (shipped := shipped_numbers().get(rules.name)) else None

    def is_low(self, rules: RuleSet) -> bool:
        return len(self._fresh[rules]) < _RESERVOIR // 2

    def refill(self, rules: RuleSet) -> None:
        fresh = self._fresh[rules]
        fresh.extend(islice(winnable_numbers(rules, _REFILL_SECONDS), _RESERVOIR - len(fresh)))


def winnable_numbers(rules: RuleSet, seconds: float) -> Iterator[int]:
    """Those that can be found in the time."""
    deadline = search_time() + seconds
    while (left := deadline - search_time()) > 0:
        if _is_won_within(rules, number := random_number(), min(left, _REFILL_SECONDS)):
            yield number


def _is_won_within(rules: RuleSet, number: int, seconds: float) -> bool:
    return is_winnable(Game(Deal.numbered(rules, number)).position, seconds)


def _to_ship(rules: RuleSet) -> list[int]:
    candidates = random.Random(rules.name).sample(range(1, SHORT_NUMBERS), 100 * _SHIPPED_OF_EACH)
    return list(islice((n for n in candidates if _is_won_within(rules, n, seconds=60)), _SHIPPED_OF_EACH))


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(_to_ship(rules))}" for name, rules in RULE_SETS.items())
    _SHIPPED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
