from functools import cache

import pytest

from app.engine.game import Deal
from app.engine.solving.solver import solve
from app.games.accordion.crowd import lucky_wins
from app.games.accordion.endgames import RUNGS, endgame
from app.games.rule_sets import RULE_SETS
from tests.engine.plain import played_at_random

ACCORDION = RULE_SETS["accordion"]


@cache
def exact_luck(position):
    if not position.moves:
        return position.outcome.won
    return sum(exact_luck(position.after(move)) for move in position.moves) / len(position.moves)


@pytest.mark.parametrize("piles", RUNGS)
def test_each_rung_has_many_rows_and_all_can_be_won(piles):
    rows = {endgame(piles, seed) for seed in range(5)}
    assert len(rows) == 5
    assert endgame(piles, 0) in rows
    for row in rows:
        assert len(set(row)) == len(row) == piles
        assert solve(ACCORDION.start(row), 60).verdict == "winnable"


@pytest.mark.parametrize("piles", RUNGS[:3])
def test_luck_on_short_rows_is_below_one_in_five_and_is_measured_truly(piles):
    for seed in range(20):
        position = ACCORDION.start(endgame(piles, seed))
        assert 0 < exact_luck(position) < 0.2
        assert lucky_wins(position, 20_000) / 20_000 == pytest.approx(exact_luck(position), abs=0.01)


@pytest.mark.parametrize("piles", RUNGS[3:])
def test_random_play_seldom_wins_a_long_row(piles):
    deal = Deal(ACCORDION, endgame(piles, 1))
    assert sum(played_at_random(deal, seed).outcome.status == "won" for seed in range(100)) < 20
