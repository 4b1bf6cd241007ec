"""Names the help that a game had."""

from typing import Protocol

from app.engine.rule_set import RuleSet
from app.play.aid import Aid

_AID_WORDS = {Aid.NONE: "no help", Aid.UNDO: "undo or a second try", Aid.SOLVER: "with the solver"}


class Aided(Protocol):
    """A finish, or a board's entry for one."""

    aid: Aid
    is_second_try: bool
    rules: RuleSet


def aid_words(of: Aided | Aid) -> str:
    """Names a finish's aid. A bare level cannot tell undo from a second try, so it names both."""
    if isinstance(of, Aid):
        return _AID_WORDS[of]
    if of.aid != Aid.UNDO:
        return _AID_WORDS[of.aid]
    if of.is_second_try:
        return "second try"
    return "undo over hidden cards" if of.rules.hides_cards else "with undo"
