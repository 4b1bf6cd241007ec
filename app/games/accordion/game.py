"""Accordion, as the site lists it: its strategies and its rule sets."""

from app.engine.cards import RANKS, Card
from app.engine.errors import Unreadable
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet
from app.engine.sentence import Sentence
from app.engine.strategies import Strategies
from app.games.accordion.habits import ENDING
from app.games.accordion.rules import ACCORDION, Accordion, AccordionRules
from app.games.accordion.sweep import Sweep

_OTHER_SPELLINGS = {"10": "T", "ACE": "A", "JACK": "J", "QUEEN": "Q", "KING": "K"}


class Sweepers(Strategies):
    """A strategy here is the sweeper: the rank that the player saves to collect the row with."""

    def read(self, text: str | None) -> str | None:
        rank = (text or "").strip().upper()
        rank = _OTHER_SPELLINGS.get(rank, rank)
        if rank and rank not in tuple(RANKS):
            raise Unreadable(Reason("not_a_sweeper", text=text), ACCORDION)
        return rank or None

    def marks(self, position: Accordion, strategy: str) -> dict[Card, str]:
        """The table asks before a "guarded" sweeper is covered. None is in the ending, or with no choice."""
        row = Sweep(position, strategy)
        has_choice = position.score > ENDING and not all(map(row.covers_a_sweeper, position.moves))
        mark = " striped guarded" if has_choice else " striped"
        return dict.fromkeys(row.sweepers, mark) if position.moves else {}


_SWEEPERS = Sweepers()
RULE_SETS = (
    RuleSet("accordion", Sentence("Accordion"), AccordionRules(), _SWEEPERS),
    RuleSet(
        "accordion-traditional",
        Sentence("Traditional Accordion"),
        AccordionRules(one_at_a_time=True),
        _SWEEPERS,
    ),
    RuleSet(
        "accordion-long-reach", Sentence("Long-Reach Accordion"), AccordionRules(reaches=(1, 3, 5)), _SWEEPERS
    ),
    RuleSet("accordion-wild", Sentence("Wild Accordion"), AccordionRules(wild_rank="2"), _SWEEPERS),
)
