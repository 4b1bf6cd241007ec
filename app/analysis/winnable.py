"""Deals that are known to be winnable, handed out with no wait.

`python -m app.analysis.winnable` writes winnable.json afresh.
"""

import json
import random
import secrets
import threading
from collections import defaultdict, deque
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from pathlib import Path

from app.analysis.clock import search_time
from app.analysis.pool import Busy, SearchPool
from app.analysis.solver import is_winnable
from app.game import Deal, Game
from app.rules.deals import SHORT_NUMBERS, random_number
from app.rules.rule_sets import RULE_SETS, RuleSet

_SHIPPED = Path(__file__).with_name("winnable.json")
_SHIPPED_OF_EACH = 200
_RESERVOIR = 16
_REFILL_SECONDS = 0.1  # About the longest that a player's search waits behind a refill.


@cache
def shipped_numbers() -> dict[str, list[int]]:
    """Winnable deals of each rule set, for when no fresh one is ready."""
    numbers: dict[str, list[int]] = json.loads(_SHIPPED.read_bytes())
    return numbers


class WinnableDeals:
    def __init__(self, pool: SearchPool) -> None:
        self._pool = pool
        self._fresh: defaultdict[RuleSet, deque[int]] = defaultdict(deque)
        self._lock = threading.Lock()

    def take(self, rules: RuleSet) -> int | None:
        """None only for a rule set that ships with no deals, while no fresh one is ready."""
        with self._lock:
            fresh, shipped = self._fresh[rules], shipped_numbers().get(rules.name)
            number = fresh.popleft() if fresh else secrets.choice(shipped) if shipped else None
            if len(fresh) < _RESERVOIR // 2 and self._pool.idle:
                with suppress(Busy):
                    self._pool.submit(_refill, rules, fresh)
        return number


def winnable_numbers(rules: RuleSet, seconds: float) -> Iterator[int]:
    """Those that can be found in the time."""
    deadline = search_time() + seconds
    while (left := deadline - search_time()) > 0:
        if _is_won_within(rules, number := random_number(), min(left, _REFILL_SECONDS)):
            yield number


def _refill(rules: RuleSet, fresh: deque[int]) -> None:
    fresh.extend(islice(winnable_numbers(rules, _REFILL_SECONDS), _RESERVOIR - len(fresh)))


def _is_won_within(rules: RuleSet, number: int, seconds: float) -> bool:
    return is_winnable(Game(Deal.numbered(rules, number)).position, seconds)


def _to_ship(rules: RuleSet) -> list[int]:
    candidates = random.Random(rules.name).sample(range(1, SHORT_NUMBERS), 100 * _SHIPPED_OF_EACH)
    return list(islice((n for n in candidates if _is_won_within(rules, n, seconds=60)), _SHIPPED_OF_EACH))


if __name__ == "__main__":
    lines = (f"{json.dumps(name)}: {json.dumps(_to_ship(rules))}" for name, rules in RULE_SETS.items())
    _SHIPPED.write_text("{\n" + ",\n".join(lines) + "\n}\n")
