"""The rule sets: each family's classic game and its house rules. A name is part of every link to one."""

from app.engine.errors import NotFound
from app.engine.family import Family
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet
from app.games.accordion.rules import AccordionRules
from app.games.five_piles.rules import FivePilesRules

RULE_SETS = {
    rules.name: rules
    for rules in (
        RuleSet("accordion", "Accordion", AccordionRules()),
        RuleSet("accordion-traditional", "Traditional Accordion", AccordionRules(one_at_a_time=True)),
        RuleSet("accordion-long-reach", "Long-Reach Accordion", AccordionRules(reaches=(1, 3, 5))),
        RuleSet("accordion-wild", "Wild Accordion", AccordionRules(wild_rank="2")),
        RuleSet("five-piles", "Five Piles", FivePilesRules()),
        RuleSet("five-piles-gaps", "Five Piles with Gaps", FivePilesRules(fill_gaps=True)),
    )
}


def classic_rule_sets() -> list[RuleSet]:
    return [rules for rules in RULE_SETS.values() if not rules.is_house_rule]


def rule_sets_of(family: Family) -> list[RuleSet]:
    return [rules for rules in RULE_SETS.values() if rules.family is family]


def find_rules(name: str) -> RuleSet:
    if rules := RULE_SETS.get("-".join(name.lower().replace("_", " ").split())):
        return rules
    raise NotFound(Reason("no_such_game", text=name, names=list(RULE_SETS)))
