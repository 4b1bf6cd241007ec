"""The table of rule sets. A variant is a line here; its name is part of every link to it."""

from collections.abc import Callable
from dataclasses import dataclass

from app.rules.accordion import AccordionRules
from app.rules.cards import Deck, missing_from
from app.rules.errors import NotFound, Unreadable, quoted
from app.rules.five_piles import FivePilesRules
from app.rules.position import Position


@dataclass(frozen=True)
class Family:
    name: str
    unit: str  # What the score counts.
    joiner: str  # The word between the two cards of a move.
    winning_score: int
    good_score: int

    def counted(self, score: int) -> str:
        return f"{score} {self.unit}{'' if score == 1 else 's'}"


@dataclass(frozen=True, eq=False)
class RuleSet:
    name: str
    title: str
    summary: str
    family: Family
    start: Callable[[Deck], Position]
    has_stock: bool

    @property
    def is_variant(self) -> bool:
        return self.name != self.family.name

    def check_deck(self, deck: Deck) -> Deck:
        """Any row can be played face up, but a stock takes the whole deck."""
        if not deck:
            raise Unreadable("No cards were given. Write them in the order dealt, such as 7H 10S QD.")
        missing = missing_from(deck)
        if self.has_stock and missing:
            more = f" and {len(missing) - 8} more" if len(missing) > 8 else ""
            raise Unreadable(
                f"{self.title} needs all 52 cards, but they end after card {len(deck)}. "
                f"Missing: {', '.join(missing[:8])}{more}."
            )
        return deck


ACCORDION = Family("accordion", unit="pile", joiner="onto", winning_score=1, good_score=4)
FIVE_PILES = Family("five-piles", unit="card", joiner="with", winning_score=0, good_score=0)

RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet(
            "accordion",
            "Accordion",
            "Fold a row of 52 cards into one pile, matching suit or rank.",
            ACCORDION,
            AccordionRules().start,
            has_stock=False,
        ),
        RuleSet(
            "accordion-traditional",
            "Traditional Accordion",
            "Cards come one at a time, and only when no pile can move.",
            ACCORDION,
            AccordionRules(one_at_a_time=True).start,
            has_stock=True,
        ),
        RuleSet(
            "accordion-long-reach",
            "Long-Reach Accordion",
            "A pile may also move five places left.",
            ACCORDION,
            AccordionRules(reaches=(1, 3, 5)).start,
            has_stock=False,
        ),
        RuleSet(
            "accordion-wild",
            "Wild Accordion",
            "Twos are wild: they match every card.",
            ACCORDION,
            AccordionRules(wild_rank="2").start,
            has_stock=False,
        ),
        RuleSet(
            "five-piles",
            "Five Piles",
            "Clear the table in pairs that add up to 13.",
            FIVE_PILES,
            FivePilesRules().start,
            has_stock=True,
        ),
        RuleSet(
            "five-piles-gaps",
            "Five Piles with Gaps",
            "A top card may move into an empty pile.",
            FIVE_PILES,
            FivePilesRules(fill_gaps=True).start,
            has_stock=True,
        ),
    )
}
CLASSIC_RULE_SETS = tuple(rules for rules in RULE_SETS.values() if not rules.is_variant)


def find_rules(name: str) -> RuleSet:
    if rules := RULE_SETS.get("-".join(name.lower().replace("_", " ").split())):
        return rules
    raise NotFound(f"There is no game called {quoted(name)}. The games are {', '.join(RULE_SETS)}.")
