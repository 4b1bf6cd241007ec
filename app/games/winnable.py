"""Deals that are known to be winnable, handed out with no wait."""

import secrets
from collections import defaultdict, deque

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

    def take(self, rules: RuleSet) -> int:
        """A fresh deal, or else a shipped one."""
        try:
            return self._fresh[rules].popleft()
        except IndexError:
            return secrets.choice(shipped_numbers(rules))

    def is_low(self, rules: RuleSet) -> bool:
        return len(self._fresh[rules]) < _RESERVOIR // 2

    def refill(self, rules: RuleSet) -> None:
        fresh, deadline = self._fresh[rules], search_time() + _REFILL_SECONDS
        while len(fresh) < _RESERVOIR and (left := deadline - search_time()) > 0:
            if is_winnable(Game(Deal.numbered(rules, number := random_number())).position, left):
                fresh.append(number)
