"""The one list of the games, and ways to find their rule sets."""

from app.engine.errors import NotFound
from app.engine.family import Family
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet
from app.games.accordion import game as accordion
from app.games.five_piles import game as five_piles

RULE_SETS = {rules.name: rules for rules in (*accordion.RULE_SETS, *five_piles.RULE_SETS)}


def classic_rule_sets() -> list[RuleSet]:
    return [rules for rules in RULE_SETS.values() if not rules.is_house_rule]


def rule_sets_of(family: Family) -> list[RuleSet]:
    return [rules for rules in RULE_SETS.values() if rules.family is family]


def find_rules(name: str) -> RuleSet:
    if rules := RULE_SETS.get("-".join(name.lower().replace("_", " ").split())):
        return rules
    raise NotFound(Reason("no_such_game", text=name, names=list(RULE_SETS)))
