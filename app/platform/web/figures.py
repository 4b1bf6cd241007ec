"""Figures, as a player reads them."""

from datetime import date
from typing import Protocol

from app.features.boards.store import DEEPEST_RANK
from app.games.rule_sets import RuleSet
from app.play.aid import Aid

_AID_WORDS = {Aid.NONE: "no help", Aid.UNDO: "undo or a second try", Aid.SOLVER: "with the solver"}


class Aided(Protocol):
    """A finish, or a board's entry for one."""

    aid: Aid
    is_second_try: bool
    rules: RuleSet


def aid_words(of: Aided | Aid) -> str:
    """A bare level of aid cannot tell undo from a second try, so it names both."""
    if isinstance(of, Aid):
        return _AID_WORDS[of]
    if of.aid != Aid.UNDO:
        return _AID_WORDS[of.aid]
    if of.is_second_try:
        return "second try"
    return "undo over hidden cards" if of.rules.hides_cards else "with undo"


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 24:
        return f"{hours // 24}d {hours % 24}h"
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def day_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def ordinal(rank: int | None) -> str:
    if rank is None:
        return f"{DEEPEST_RANK:,}+"
    suffix = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank:,}{suffix}"
