import pytest

from app.engine.cards import FULL_DECK
from app.engine.errors import IllegalMove
from app.games.five_piles.rules import FivePiles, FivePilesRules
from app.platform.web.words import written


def table(piles, stock="", reserve="", fill_gaps=False):
    piles = tuple(tuple(pile.split()) for pile in piles.split("|"))
    return FivePiles(FivePilesRules(fill_gaps), piles, tuple(stock.split()), tuple(reserve.split()))


@pytest.mark.parametrize(
    ("position", "move"),
    [
        (table("2C||||", stock="3C 4C 5C 6C 7C 8C 9C"), "deal"),
        (table("2C||||", stock="3C 4C"), "deal"),
        (table("2C KD||||"), "KD"),
        (table("2C||||", reserve="KD 3C"), "KD"),
        (table("2C||||", reserve="8C 5S"), "5S-8C"),
    ],
    ids=["stock", "an unturned reserve", "a free king", "a king in reserve", "a pair within the reserve"],
)
def test_the_game_is_not_over_while_there_is(position, move):
    assert position.moves == (move,)


def test_a_card_does_not_pair_with_the_one_under_it():
    position = table("9C 4D||||")
    assert (position.moves, position.outcome.won, position.score) == ((), False, 2)


def test_a_pair_may_be_named_either_way_round():
    position = table("8C|5S|||")
    assert position.as_listed("8C-5S") == position.as_listed("5S-8C")
    assert position.after(position.as_listed("8C-5S")).outcome.won


def test_dealing_is_allowed_with_a_pair_showing_and_fills_empty_piles():
    position = table("8C|5S|||", stock="AD 2D 3D 4D 5D 6D 7D").after("deal")
    assert position == table("8C AD|5S 2D|3D|4D|5D", stock="6D 7D")


def test_the_last_two_cards_become_the_reserve():
    position = FivePilesRules().start(FULL_DECK)
    for _ in range(10):
        position = position.after("deal")
    assert (position.table.reserve, position.table.stock, position.score) == (FULL_DECK[50:], 0, 52)
    assert [len(pile) for pile in position.table.piles] == [10] * 5


def test_with_gaps_only_the_top_of_a_longer_pile_may_move():
    position = table("9C 4D|2C||3C|5C", fill_gaps=True)
    assert position.moves == ("4D-3",)
    assert position.after("4D-3") == table("9C|2C|4D|3C|5C", fill_gaps=True)


@pytest.mark.parametrize(
    ("move", "fill_gaps", "why"),
    [
        ("2C-4D", False, "2♣ and 4♦ add up to 6, not 13."),
        ("4D-9C", False, "9♣ is covered, so it cannot move."),
        ("4D-9H", False, "9♥ is not on the table."),
        ("4D", False, "Only a king goes alone. 4♦ needs a partner worth 9."),
        ("4D-4D", False, "4♦ cannot pair with itself."),
        ("deal", False, "The stock is empty."),
        ("4D-3", False, "Only dealing fills an empty pile."),
        ("4D-2", True, "Pile 2 is not empty."),
        ("4D-6", True, "The piles are numbered 1 to 5."),
        ("2C-3", True, "Only the top of a pile of two or more may fill a gap, and 2♣ is alone."),
    ],
)
def test_a_refusal_says_why(move, fill_gaps, why):
    with pytest.raises(IllegalMove) as refusal:
        table("9C 4D|2C||KS|", fill_gaps=fill_gaps).after(move)
    assert written().explain(refusal.value) == why
