"""Deals that are known to be winnable, handed out with no wait."""

import json
import secrets
import threading
from collections import defaultdict, deque
from contextlib import suppress
from functools import cache
from pathlib import Path
from time import perf_counter

from app.analysis.pool import Busy, SearchPool
from app.analysis.solver import is_winnable
from app.rules.deals import numbered_deck, random_number
from app.rules.rule_sets import RuleSet

_RESERVOIR = 16
_REFILL_SECONDS = 0.1  # About the longest that a player's search waits behind a refill.


@cache
def shipped_numbers() -> dict[str, list[int]]:
    """Winnable deals of each rule set, for when no fresh one is ready."""
    numbers: dict[str, list[int]] = json.loads(Path(__file__).with_name("winnable.json").read_bytes())
    return numbers


class WinnableDeals:
    def __init__(self, pool: SearchPool) -> None:
        self._pool = pool
        self._fresh: defaultdict[RuleSet, deque[int]] = defaultdict(deque)
        self._lock = threading.Lock()

    def take(self, rules: RuleSet) -> int:
        with self._lock:
            fresh = self._fresh[rules]
            number = fresh.popleft() if fresh else secrets.choice(shipped_numbers()[rules.name])
            if len(fresh) < _RESERVOIR // 2 and self._pool.idle:
                with suppress(Busy):
                    self._pool.submit(_refill, rules, fresh)
        return number


def _refill(rules: RuleSet, fresh: deque[int]) -> None:
    deadline = perf_counter() + _REFILL_SECONDS
    while len(fresh) < _RESERVOIR and (seconds := deadline - perf_counter()) > 0:
        number = random_number()
        if is_winnable(rules.start(numbered_deck(number)), seconds):
            fresh.append(number)
