"""The recipe for a new family in docs/design.md, followed: this folder is all that The Wish needs."""

import pytest

from app.engine.solving.solver import solve
from app.games.rule_sets import RULE_SETS
from tests.engine.plain import best_score
from tests.games import new_game
from tests.site.every_game import EveryGame
from tests.wish.rules import THE_WISH

pytestmark = pytest.mark.sqlite_only


class TestTheWish(EveryGame):
    @pytest.fixture
    def rules(self, monkeypatch):
        monkeypatch.setitem(RULE_SETS, THE_WISH.name, THE_WISH)
        return THE_WISH.name

    def test_a_card_from_outside_its_deck_is_named(self, visitor, rules):
        refused = visitor.post("/api/v1/games", json={"rules": rules, "cards": "7S 2H"})
        assert refused.json()["message"] == "The Wish is played without 2♥ (2H)."

    def test_the_plain_search_finds_the_best_score(self, rules):
        positions = [new_game(rules, number).position for number in range(1, 16)]
        assert [solve(position, 60).score for position in positions] == list(map(best_score, positions))
