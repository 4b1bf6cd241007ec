"""Five Piles, as the site lists it: its coach and its rule sets."""

from app.engine.coaching.coach import Coach
from app.engine.rule_set import RuleSet
from app.games.five_piles.model_player import player_of
from app.games.five_piles.reasons import against_proved
from app.games.five_piles.rules import FivePilesRules


class FivePilesCoach(Coach):
    model_player = staticmethod(player_of)
    why_worse = staticmethod(against_proved)


_COACH = FivePilesCoach()
RULE_SETS = (
    RuleSet("five-piles", "Five Piles", FivePilesRules(), _COACH),
    RuleSet("five-piles-gaps", "Five Piles with Gaps", FivePilesRules(fill_gaps=True), _COACH),
)
