"""The purposes that an address may name, as in ?for=endgame:3, each with a check that it fits the deal."""

from collections.abc import Callable

from app.engine.game import Deal
from app.engine.purpose import FREE, Kind, Purpose

Check = Callable[[Deal, str], bool]

_CHECKS: dict[Kind, Check] = {}


def fits(kind: Kind) -> Callable[[Check], Check]:
    """Marks the check of a deal and a subject."""
    return lambda check: _CHECKS.setdefault(kind, check)


def written(purpose: Purpose) -> str:
    return ":".join(purpose) if purpose.kind in _CHECKS else ""


def read(text: str, deal: Deal) -> Purpose:
    name, _, subject = text.partition(":")
    for kind, check in _CHECKS.items():
        if kind == name and check(deal, subject):
            return Purpose(kind, subject)
    return FREE
