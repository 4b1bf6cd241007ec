"""Why a move that is proved wrong was wrong."""

import pytest

from app.engine.coaching.review import reason_against, review
from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from app.platform.web.words import written


def game_of(name, cards, moves):
    return Game(Deal(RULE_SETS[name], tuple(cards.split())), tuple(moves.split()))


def said(reason, name):
    return reason and written().say(reason, RULE_SETS[name].family)


@pytest.mark.parametrize(
    ("cards", "move", "reason"),
    [
        ("2H 6H 6D", "6D-6H", "After this, no move was left."),
        ("6H 5D 6D 3D", "3D-6D", "Covering 6♦ leaves no card to match 6♥."),
        ("9H 5H 5D 2D TD", "2D-5D", "Covering 5♦ leaves no match between the hearts and the diamonds."),
        ("3C 5D 2D 3H AH", "2D-5D", "After this, no card can ever reach 3♣, the first pile."),
        ("2S 6C 2C 6S", "2C-6C", "After this, 6♠ can never move or be covered."),
        ("9D AD 8D 4S AS 8C", "8C-8D", "This covers 8♦, which could have covered 2 piles."),
        ("2S 5D 4D AS 3S", "4D-5D", "After this, 4♦ can never move or be covered."),
    ],
)
def test_accordion_reasons(cards, move, reason):
    result = review(game_of("accordion", cards, move), 60)
    assert (result.turning_point, said(result.reason, "accordion")) == (1, reason)


def test_a_classic_reason_is_not_given_where_a_house_rule_has_a_way_out():
    reason = reason_against(
        game_of("accordion-wild", "2C 6H 5D 6D 3D", "3D-6D"), 0, ("6D-5D", "6D-6H", "3D-6D", "3D-2C")
    )
    assert "no card to match" not in said(reason, "accordion-wild")
