"""Why a move that is proved wrong was wrong."""

import pytest

from app.engine.coaching.review import reason_against, review
from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from app.platform.web.words import written

BURIED = "5H TS KD 3S TH 8H 2S 5S 8S JS KC 3H"


def game_of(name, cards, moves):
    return Game(Deal(RULE_SETS[name], tuple(cards.split())), tuple(moves.split()))


def said(reason, name):
    return reason and written().say(reason, RULE_SETS[name].family)


@pytest.mark.parametrize(
    ("cards", "moves", "reason"),
    [
        (BURIED, "deal 5S-8S", "This leaves 5♥ under every partner that it still has: 8♥."),
        ("2C JS 5S 2S AD JC 8S 4D 3C TC 9D QD", "2S-JS", "It is better to pair J♠ with 2♣."),
        (
            "2C 5S 9S 8H 8C TD 2H 8S 5H QC AC JC 5C KC JH 4S 3D",
            "deal",
            "Dealing covers 5♠ and 8♣, a pair that you could take.",
        ),
    ],
)
def test_five_piles_reasons(cards, moves, reason):
    assert said(review(game_of("five-piles", cards, moves), 60).reason, "five-piles") == reason


def test_a_classic_reason_is_not_given_where_a_house_rule_has_a_way_out():
    reason = reason_against(game_of("five-piles-gaps", BURIED, "deal 5S-8S"), 1, ("5S-8H", "5H-8S"))
    assert "buried" not in said(reason, "five-piles-gaps")
