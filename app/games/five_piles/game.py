"""Five Piles' rule sets."""

from app.engine.rule_set import RuleSet
from app.engine.sentence import Sentence
from app.games.five_piles.rules import FivePilesRules

RULE_SETS = (
    RuleSet("five-piles", Sentence("Five Piles"), FivePilesRules()),
    RuleSet("five-piles-gaps", Sentence("Five Piles with Gaps"), FivePilesRules(fill_gaps=True)),
)
