"""Hints go by the player's sweeper."""

import pytest

from app.engine.coaching.hints import hint
from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS

AMPLE = 60
START = Game(Deal.numbered(RULE_SETS["accordion"], 617))


@pytest.mark.parametrize("sweeper", ["2", "9", "K"])
def test_hints_spare_the_marked_sweeper_wherever_a_win_allows(sweeper):
    game, plan = START.with_strategy(sweeper), ()
    for _ in range(12):
        advice = hint(game, plan, AMPLE)
        assert (advice.verdict, advice.strategy) == ("winnable", sweeper)
        assert advice.move[3] != sweeper
        game, plan = game.play(advice.move), advice.plan
