"""Deals whose best scores are known."""

import pytest

from app.engine.game import Deal, Game
from app.engine.solving.solver import solve
from app.games.rule_sets import RULE_SETS
from tests.engine.known_deals import FIVE_PILES_BEST

AMPLE = 60


def accordion(cards):
    return Game(Deal.typed(RULE_SETS["accordion"], cards)).position


def test_with_gaps_a_win_may_need_a_king_to_be_kept():
    position = Game(Deal.numbered(RULE_SETS["five-piles-gaps"], 4299)).position
    assert solve(position, AMPLE).verdict == "winnable"
    assert solve(position.after("KD"), AMPLE).verdict == "lost"


@pytest.mark.parametrize(("number", "best"), list(enumerate(FIVE_PILES_BEST, 1)))
def test_five_piles_scores_are_those_known(number, best):
    solution = solve(Game(Deal.numbered(RULE_SETS["five-piles"], number)).position, AMPLE)
    assert (solution.score, solution.proved) == (best, True)
