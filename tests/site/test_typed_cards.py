"""The page and the API go through the one reader."""

import pytest

from app.engine.deals import numbered_deck
from tests.visitor import words_of

TWO_DEALS = "\n".join(" ".join(numbered_deck(number)) for number in (3, 4))


def test_pasted_cards_lead_to_their_clean_address(visitor):
    pasted = "Today’s deal\r\n1. ♥9 ♠10\r\n2. ♦Q"
    answer = visitor.get("/choose", params={"cards": pasted})
    assert answer.headers["location"] == "/play/accordion/custom?cards=9H+TS+QD"
    assert visitor.start(cards=pasted)["piles"] == [["9H"], ["TS"], ["QD"]]


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ("4C #S 2D", "“#S”"),
        ("4C 5C | 6S", "piles cannot be typed"),
        (TWO_DEALS, "several deals"),
        ("QH on 6H", "These are moves"),
    ],
    ids=["slip", "piles", "two deals", "moves"],
)
def test_page_and_api_give_the_same_cause(visitor, cards, why):
    page = visitor.get("/choose", params={"cards": cards})
    answer = visitor.post("/api/v1/games", json={"rules": "accordion", "cards": cards})
    assert (page.status_code, answer.status_code) == (422, 422)
    assert why in words_of(page) and why in answer.json()["message"]


def test_a_power_in_an_address_is_not_a_deal(visitor):
    page = visitor.get("/play/accordion/10²")
    assert page.status_code == 422
    assert "“10²” is not a deal number" in words_of(page)
