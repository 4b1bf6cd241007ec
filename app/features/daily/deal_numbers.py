"""The deal of the day. It depends on the date and the rules alone, so every server agrees for ever."""

import hashlib
from datetime import date
from functools import lru_cache

from app.engine.deals import SHORT_NUMBERS, numbered_deck
from app.engine.errors import Busy
from app.engine.rule_set import RuleSet
from app.engine.solving.solver import verdict_on
from app.games.rule_sets import RULE_SETS

FIRST_DAY = date(2026, 1, 1)
DAILY_RULES: tuple[RuleSet, ...] = (RULE_SETS["accordion"], RULE_SETS["five-piles"])

_ENOUGH_ATTEMPTS = 200  # One Five Piles deal in six is winnable, so 1 day in 10^16 would need more.
_SECONDS_FOR_A_DEAL = 20  # Twenty times the slowest of 10,000.


@lru_cache(maxsize=4096)
def daily_number(rules: RuleSet, day: date) -> int:
    """The first winnable deal of the day's sequence. It gives up rather than skip one that is undecided."""
    for attempt in range(_ENOUGH_ATTEMPTS):
        number = _candidate(rules, day, attempt)
        verdict = verdict_on(rules.start(numbered_deck(number)), _SECONDS_FOR_A_DEAL)
        if verdict == "winnable":
            return number
        if verdict == "unknown":
            break
    raise Busy


@lru_cache(maxsize=16)
def candidates(rules: RuleSet, day: date) -> frozenset[int]:
    """The day's deal is one of these, which take no search to list."""
    return frozenset(_candidate(rules, day, attempt) for attempt in range(_ENOUGH_ATTEMPTS))


def _candidate(rules: RuleSet, day: date, attempt: int) -> int:
    """The last digit tells the games apart, so that no two share their cards."""
    digest = hashlib.sha256(f"{rules.name} {day.isoformat()} {attempt}".encode()).digest()
    return int.from_bytes(digest) % (SHORT_NUMBERS // 10) * 10 + DAILY_RULES.index(rules) + 1
