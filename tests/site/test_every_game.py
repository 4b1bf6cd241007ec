import pytest

from app.engine.rule_set import RuleSet
from app.games.accordion.rules import AccordionRules
from app.games.rule_sets import RULE_SETS, classic_rule_sets
from tests.site.every_game import EveryGame
from tests.visitor import words_of

CLASSICS = [rules.name for rules in classic_rule_sets()]
HOUSE_RULES = [
    pytest.param(name, marks=pytest.mark.sqlite_only) for name in RULE_SETS if name not in CLASSICS
]
SHORT_HOP = RuleSet("accordion-short-hop", "Short-Hop Accordion", AccordionRules(reaches=(1, 2, 3)))


class TestShipped(EveryGame):
    @pytest.fixture(params=[*CLASSICS, *HOUSE_RULES])
    def rules(self, request):
        return request.param


@pytest.mark.sqlite_only
class TestANewHouseRule(EveryGame):
    """The recipe in docs/design.md, followed."""

    @pytest.fixture
    def rules(self, monkeypatch):
        monkeypatch.setitem(RULE_SETS, SHORT_HOP.name, SHORT_HOP)
        return SHORT_HOP.name

    def test_its_words_follow_its_options(self, visitor, rules):
        assert "1, 2 or 3 places" in words_of(visitor.get(f"/how-to-play/{rules}"))
