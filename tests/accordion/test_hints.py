"""Hints go by the player's sweeper."""

import pytest

from app.engine.coaching.analysis import analyse
from app.engine.coaching.hints import hint
from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from app.platform.web.words import written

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


def test_a_hint_that_the_analysis_calls_poor_says_that_it_is_hard_to_follow():
    cards = "KC 2S 8D 9H 7S 9D QS 3D 5C 8S 4H 5D 8C 3S 6C 2D 4C 7H"
    game = Game(Deal.typed(RULE_SETS["accordion"], cards), strategy="2")
    advice = hint(game, (), AMPLE)

    assert advice.verdict == "winnable" and not analyse(game).of(advice.move).is_good
    assert "the way to the best score, although it is hard" in written().say(advice.reason, game.family)
