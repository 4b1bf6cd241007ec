import pytest

from app.engine.rule_set import RuleSet
from app.games.accordion.rules import AccordionRules
from app.games.rule_sets import RULE_SETS, classic_rule_sets
from tests.rule_sets import EVERY_RULE_SET
from tests.site.every_game import EveryGame
from tests.visitor import words_of

CLASSICS = [rules.name for rules in classic_rule_sets()]
OTHERS = [
    pytest.param(name, marks=[pytest.mark.sqlite_only, pytest.mark.thorough])
    for name in EVERY_RULE_SET
    if name not in CLASSICS
]
SHORT_HOP = RuleSet("accordion-short-hop", "Short-Hop Accordion", AccordionRules(reaches=(1, 2, 3)))


@pytest.mark.parametrize("rule_set", [*CLASSICS, *OTHERS], indirect=True)
class TestEachRuleSet(EveryGame):
    @pytest.fixture
    def rules(self, rule_set):
        return rule_set.name


@pytest.mark.sqlite_only
@pytest.mark.thorough
class TestANewHouseRule(EveryGame):
    """The recipe in docs/design.md, followed."""

    @pytest.fixture
    def rules(self, monkeypatch):
        monkeypatch.setitem(RULE_SETS, SHORT_HOP.name, SHORT_HOP)
        return SHORT_HOP.name

    def test_its_words_follow_its_options(self, visitor, rules):
        assert "1, 2 or 3 places" in words_of(visitor.get(f"/how-to-play/{rules}"))
