"""Five Piles' rule sets."""

from app.engine.rule_set import RuleSet
from app.games.five_piles.rules import FivePilesRules

RULE_SETS = (
    RuleSet("five-piles", "Five Piles", FivePilesRules()),
    RuleSet("five-piles-gaps", "Five Piles with Gaps", FivePilesRules(fill_gaps=True)),
)
