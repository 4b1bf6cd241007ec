"""The Wish follows the recipe for a new game in docs/design.md. The tests of every game run on it too."""

import pytest

pytestmark = [pytest.mark.sqlite_only, pytest.mark.parametrize("rule_set", ["wish"], indirect=True)]


def test_a_card_from_outside_its_deck_is_named(visitor, rule_set):
    refused = visitor.post("/api/v1/games", json={"rules": rule_set.name, "cards": "7S 2H"})
    assert refused.json()["message"] == "The Wish is played without 2♥ (2H)."


def test_a_hint_that_does_not_peek_says_that_it_guessed(visitor, rule_set):
    state = visitor.start(rule_set.name, winnable=True)
    hint = visitor.post(f"/api/v1/games/{state['id']}/hint", json={"peek": False}).json()
    assert (hint["verdict"], hint["reason"]["code"]) == ("unknown", "best_guess")
    assert hint["move"] in state["legal_moves"]
