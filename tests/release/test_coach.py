"""The fields of docs/coach.md: their shapes and meanings, but no exact chance or grade."""

import pytest

from tests.release.client import assert_holds, refusal
from tests.release.known import FORKED_ROW, PYSOL_DEALS, WINNABLE_ROW

WITH_A_CHANCE = ["accordion", "accordion-long-reach", "accordion-wild", "five-piles"]
WITH_NO_CHANCE = ["accordion-traditional", "five-piles-gaps"]


def assert_is_a_reason(reason):
    assert all(isinstance(reason[field], str) and reason[field] for field in ("code", "message"))


@pytest.mark.parametrize("rules", WITH_A_CHANCE)
def test_a_hint_has_a_chance_a_sweeper_and_a_reason(client, rules):
    hint = client.ask(client.start(rules, deal="10"), "hint")
    assert 0 <= hint["chance"] <= 1
    assert hint["sweeper"] in ([None] if rules == "five-piles" else list("A23456789TJQK"))
    assert_is_a_reason(hint["reason"])


def test_a_hint_keeps_to_the_players_sweeper(client):
    game = client.start(deal="617")
    assert [client.ask(game, "hint", sweeper=rank)["sweeper"] for rank in "7K"] == ["7", "K"]
    assert refusal(client.offer_question(game, "hint", sweeper="Z")) == (422, "unreadable")


def test_without_a_peek_the_order_of_the_stock_changes_nothing(client):
    cards = PYSOL_DEALS[1].split()
    games = [client.start("five-piles", cards=deck) for deck in (cards, cards[:5] + cards[:4:-1])]
    assert games[0]["piles"] == games[1]["piles"]
    first, second = (client.ask(game, "hint", peek=False) for game in games)
    assert first == second and first["verdict"] == "unknown" and first["move"] in games[0]["legal_moves"]
    assert client.ask(games[0], "hint", peek=True)["verdict"] == "lost"


def test_without_a_stock_a_peek_adds_nothing(client):
    assert client.ask(client.start(cards=WINNABLE_ROW), "hint", peek=False)["verdict"] == "winnable"


def test_a_review_names_a_plain_mistake(client):
    review = client.ask(client.play(client.start(cards=FORKED_ROW), "2D-2H"), "review")
    [mistake] = review["mistakes"]
    assert_holds(mistake, {"move": 1, "played": "2D-2H", "better": "2H-9H", "after": 0, "cost": 1})
    assert review["chances"] == [mistake["before"], 0] and mistake["before"] > 0
    assert_is_a_reason(mistake["reason"])


@pytest.mark.parametrize(
    ("rules", "deal", "body"), [("accordion", "2", {"sweeper": "K"}), ("five-piles", "30", {})]
)
def test_a_review_has_a_chance_for_each_move_and_its_costliest_mistakes_first(client, rules, deal, body):
    game = client.play_out(client.start(rules, deal=deal))
    review = client.ask(game, "review", **body)
    assert len(review["chances"]) == len(game["moves"]) + 1
    assert all(0 <= chance <= 1 for chance in review["chances"])
    costs = [mistake["cost"] for mistake in review["mistakes"]]
    assert 1 <= len(costs) <= 3 and costs == sorted(costs, reverse=True)
    for mistake in review["mistakes"]:
        assert game["moves"][mistake["move"] - 1] == mistake["played"] != mistake["better"]


@pytest.mark.parametrize("rules", WITH_NO_CHANCE)
def test_some_house_rules_have_no_chance(client, rules):
    game = client.start(rules, deal="10")
    assert client.ask(game, "hint")["chance"] is client.ask(game, "review")["chances"] is None
    assert_holds(client.read(f"/deals/{rules}/10"), {"deal": "10", "chance": None, "grade": None})


@pytest.mark.parametrize("rules", WITH_A_CHANCE)
def test_a_grade_follows_from_the_chance_and_is_no_aid(client, rules):
    game, deal = client.start(rules, deal="617"), client.read(f"/deals/{rules}/617")
    assert deal["deal"] == "617" and 0 <= deal["chance"] <= 1
    assert deal["grade"] == (
        "gentle" if deal["chance"] >= 0.5 else "hard" if deal["chance"] < 0.15 else "medium"
    )
    assert client.look(game)["aid"] == "none"


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
@pytest.mark.parametrize("grade", ["gentle", "medium", "hard"])
def test_a_winnable_deal_of_a_grade(client, rules, grade):
    game = client.start(rules, grade=grade)
    assert game["aid"] == "none" and client.read(f"/deals/{rules}/{game['deal']}")["grade"] == grade
    assert client.ask(game, "chances")["verdict"] == "winnable"
