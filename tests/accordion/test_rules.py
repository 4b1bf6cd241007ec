import pytest

from app.engine.errors import IllegalMove
from app.games.rule_sets import RULE_SETS
from app.platform.web.words import written
from tests.words import refused


def row(cards, name="accordion"):
    return RULE_SETS[name].start(tuple(cards.split()))


def test_both_moves_of_a_card_are_offered():
    assert set(row("5S 6D 9H 5H").moves) == {"5H-9H", "5H-5S"}


def test_the_whole_pile_moves_on_top_and_the_row_closes():
    position = row("5S 6D KC 9H 5H 2C").after("5H-9H").after("5H-5S")
    assert position.table.piles == (("5S", "9H", "5H"), ("6D",), ("KC",), ("2C",))
    assert position.score == 4


def test_one_pile_wins():
    assert not row("5S 5H").outcome.won
    assert row("5S 5H").after("5H-5S").outcome.won


def test_long_reach_adds_five_places():
    cards = "5S 2D 3C 4D 6C 5H"
    assert row(cards).moves == ()
    assert row(cards, "accordion-long-reach").moves == ("5H-5S",)


def test_a_wild_two_moves_and_is_moved_onto():
    assert row("5S 2D 9H").moves == ()
    assert set(row("5S 2D 9H", "accordion-wild").moves) == {"2D-5S", "9H-2D"}


def test_the_traditional_game_deals_only_when_nothing_can_move():
    position = row("5S 5H KD", "accordion-traditional")
    assert (position.moves, position.score, position.table.stock) == (("deal",), 3, 2)
    assert position.after("deal").moves == ("5H-5S",)
    with refused(IllegalMove, "must move first"):
        position.after("deal").after("deal")


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("9H-4S", "9♥ and 4♠ share neither suit nor rank."),
        ("TH-9H", "Piles only move left, and 9♥ comes after 10♥."),
        ("9H-TH", "10♥ is 2 places from 9♥. A pile moves 1 or 3 places."),
        ("9H-9H", "9♥ cannot move onto itself."),
        ("9H-AH", "A♥ is not on top of a pile."),
        ("9H", "Name the card that 9♥ should move onto."),
        ("deal", "There are no cards to deal."),
    ],
)
def test_a_refusal_says_why(move, why):
    with pytest.raises(IllegalMove) as refusal:
        row("TH 4S 9H 9C").after(move)
    assert written().explain(refusal.value) == why


def test_no_move_follows_the_end():
    with refused(IllegalMove, "The game is over"):
        row("5S 6D").after("6D-5S")
