"""The deal numbers that a game ships, to spare a search. `app/games/ship_deals.py` writes them."""

import json
from functools import cache
from typing import Any

from app.engine.rule_set import RuleSet


def shipped_numbers(rules: RuleSet) -> list[int]:
    numbers: list[int] = _read(rules, "winnable.json") or []
    return numbers


def graded_numbers(rules: RuleSet) -> dict[str, list[int]]:
    """Winnable deals by their grade. Empty for a rule set that offers no grades."""
    numbers: dict[str, list[int]] = _read(rules, "graded.json") or {}
    return numbers


@cache
def _read(rules: RuleSet, name: str) -> Any:  # noqa: ANN401
    file = rules.family.folder / name
    return json.loads(file.read_bytes()).get(rules.name) if file.exists() else None
