"""Deals whose verdicts are known from elsewhere."""

import pytest

from app.engine.game import Deal, Game
from app.engine.solving.solver import solve
from app.games.rule_sets import RULE_SETS
from tests.engine.known_deals import HARD_TO_WIN, LOST_BY_FEWEST_PILES

AMPLE = 60


def accordion(cards):
    return Game(Deal.typed(RULE_SETS["accordion"], cards)).position


def test_a_hard_deal_is_won():
    assert solve(accordion(HARD_TO_WIN), AMPLE).verdict == "winnable"


@pytest.mark.parametrize("fewest", LOST_BY_FEWEST_PILES)
def test_a_lost_deal_is_proved_with_its_fewest_piles(fewest):
    solution = solve(accordion(LOST_BY_FEWEST_PILES[fewest]), AMPLE)
    assert (solution.verdict, solution.score, solution.proved) == ("lost", fewest, True)
