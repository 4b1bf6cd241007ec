"""The endgame ladder. An endgame is only a row of typed cards, so its length tells its rung."""

from app.analysis.endgames import RUNGS
from app.game import Deal
from app.rules.rule_sets import RULE_SETS

RULES = RULE_SETS["accordion"]


def rung_of(deal: Deal) -> int | None:
    """Rungs count from 1."""
    is_endgame = deal.rules is RULES and len(deal.deck) in RUNGS
    return RUNGS.index(len(deal.deck)) + 1 if is_endgame else None


def rung_reached(sizes_won: set[int]) -> int:
    """The rung above the highest that has been won, or the top one."""
    highest = max((rung for rung, size in enumerate(RUNGS, 1) if size in sizes_won), default=0)
    return min(highest + 1, len(RUNGS))
