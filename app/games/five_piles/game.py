"""Five Piles, as the site lists it: its coach and its rule sets."""

from typing import ClassVar

from app.engine.coaching.coach import Coach
from app.engine.rule_set import RuleSet
from app.games.five_piles.model_player import player_of
from app.games.five_piles.reasons import against_proved
from app.games.five_piles.rules import FivePilesRules


class FivePilesCoach(Coach):
    model_player = staticmethod(player_of)
    why_worse = staticmethod(against_proved)
    reasons_by_habit: ClassVar = {
        "kings-first": ("king", "dealt_over_king"),
        "clear-blocks": ("clears_block", "left_block", "choked_pile", "buried"),
        "dig-deep": ("longer_pile", "uncovers_pair", "shorter_pile", "dug_less"),
        "pair-before-dealing": ("takes_pair", "nothing_to_pair", "dealt_over_pair", "dealt_too_soon"),
        "hold-a-pair": (
            "holds_for_block",
            "holds_lone_cards",
            "holds_pair",
            "holds_for_stock",
            "spent_pair",
            "spent_early",
        ),
        "count-cards": ("last_partners", "turns_reserve", "wrong_partner"),
        "work-out-the-ending": ("ending_wins", "ending_saves", "missed_ending"),
    }


_COACH = FivePilesCoach()
RULE_SETS = (
    RuleSet("five-piles", "Five Piles", FivePilesRules(), _COACH),
    RuleSet("five-piles-gaps", "Five Piles with Gaps", FivePilesRules(fill_gaps=True), _COACH),
)
