"""The ways to type cards, moves and deal numbers that docs/cards.md lists."""

import pytest

from tests.release.client import refusal

UNREADABLE = (422, "unreadable")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "TH") for typed in ("10h", "10♥", "10♡", "10 ♥", "🔟❤️", "１０Ｈ", "10,H", "10\nH", "🂺")),
        *((typed, "TH") for typed in ("HT", "H10", "♥10", "hearts 10", "ten of hearts")),
        ("1S 11D 13C", "AS JD KC"),
        ("Queen Spades", "QS"),
        ("ace_of_clubs", "AC"),
        ("7:hearts:", "7H"),
        ("9HTSQD", "9H TS QD"),
        *((f"9H {mark} TS {mark} QD", "9H TS QD") for mark in (*"-•,;:.+&*_=>→", "and", "then", "the")),
    ],
)
def test_cards(client, typed, meant):
    assert client.start(cards=typed)["piles"] == [[card] for card in meant.split()]


@pytest.mark.parametrize("typed", ["KH DK", "AS 1C", "BH", "V♠", "К♥", "²H", "AS Joker", "2C 5H | 5S"])
def test_cards_whose_meaning_is_not_plain(client, typed):
    assert refusal(client.offer_game(cards=typed)) == UNREADABLE


@pytest.mark.parametrize(
    "between", ["", " ", ">", "→", "+", ",", " to ", " on ", " onto ", " and ", " with "]
)
def test_a_move(client, between):
    assert client.play(client.start(cards="9H 10H 2C"), f"10♥{between}9h")["moves"] == ["TH-9H"]


@pytest.mark.parametrize("typed", ["No. 617", "№617", "Deal 617", "Game 617", "٦١٧"])
def test_a_deal_number(client, typed):
    assert client.start(deal=typed)["deal"] == "617"


@pytest.mark.parametrize("typed", ["10²", "0.617", "6.17E+11"])
def test_what_is_no_deal_number(client, typed):
    assert refusal(client.offer_game(deal=typed)) == UNREADABLE


def test_the_longest_move(client):
    game = client.start("five-piles", deal="1")
    assert refusal(client.offer_step(game, move="2D" + "JD".rjust(99))) == UNREADABLE
    assert client.play(game, "2D" + "JD".rjust(98))["moves"] == ["2D-JD"]
