"""Deals that are known to be winnable, handed out with no wait."""

import secrets
from collections import defaultdict, deque
from collections.abc import Iterator
from itertools import islice

from app.engine.deals import random_number
from app.engine.game import Deal, Game
from app.engine.rule_set import RuleSet
from app.engine.shipped_deals import shipped_numbers
from app.engine.solving.clock import search_time
from app.engine.solving.solver import is_winnable

_RESERVOIR = 16
_REFILL_SECONDS = 0.1


class WinnableDeals:
    def __init__(self) -> None:
        self._fresh: defaultdict[RuleSet, deque[int]] = defaultdict(deque)

    def take(self, rules: RuleSet) -> int | None:
        """A fresh deal, or else a shipped one. None for a rule set that has neither."""
        try:
            return self._fresh[rules].popleft()
        except IndexError:
            return secrets.choice(shipped) if (shipped := shipped_numbers(rules)) else None

    def is_low(self, rules: RuleSet) -> bool:
        return len(self._fresh[rules]) < _RESERVOIR // 2

    def refill(self, rules: RuleSet) -> None:
        fresh = self._fresh[rules]
        fresh.extend(islice(winnable_numbers(rules, _REFILL_SECONDS), _RESERVOIR - len(fresh)))


def winnable_numbers(rules: RuleSet, seconds: float) -> Iterator[int]:
    """Random deals that can be proved winnable in the time."""
    deadline = search_time() + seconds
    while (left := deadline - search_time()) > 0:
        number = random_number()
        if is_winnable(Game(Deal.numbered(rules, number)).position, min(left, _REFILL_SECONDS)):
            yield number
