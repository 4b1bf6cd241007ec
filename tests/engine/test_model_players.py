import random
import subprocess
import sys

import numpy as np
import pytest

from app.engine.coaching.as_player import solve_as_player
from app.engine.coaching.grades import grade_of, graded_numbers
from app.engine.coaching.hints import hint
from app.engine.coaching.model_player import player_at, practised_at
from app.engine.game import Deal, Game
from app.engine.solving.solver import is_winnable
from app.games.accordion.habits import ENDING, Row
from app.games.five_piles.kernels import network as five_piles_sense
from app.games.five_piles.kernels import playouts as five_piles_playouts
from app.games.five_piles.kernels.player import playouts
from app.games.five_piles.kernels.training import learn
from app.games.rule_sets import RULE_SETS
from tests.engine.plain import best_score, played_at_random, small_deal
from tests.games import new_game

NETWORK = np.load(five_piles_playouts.NETWORK_FILE).astype(np.float32)
NO_PILES = np.zeros(5, np.int64)
VALUES = np.arange(52) // 4 + 1


def test_the_accordion_player_wins_a_third_of_deals():
    assert sum(solve_as_player(new_game("accordion", n).deal).score == 1 for n in range(1, 501)) >= 150


def test_the_five_piles_player_wins_over_four_in_a_hundred_even_with_slips():
    share, _ = playouts(NO_PILES, VALUES, True, NETWORK, 20_000, 10)
    assert share >= 0.043


def test_the_network_foresees_the_share_of_wins():
    """A chance rests on this, since its playouts are cut short and scored by the network."""
    foreseen, _ = playouts(NO_PILES, VALUES, True, NETWORK, 2000, 3)
    assert foreseen == pytest.approx(0.046, abs=0.004)


def test_self_play_teaches_a_new_network():
    shape = five_piles_sense.ROWS, five_piles_sense.NEURONS
    network = np.random.default_rng(1).normal(0, 0.05, shape).astype(np.float32)
    untaught, _ = playouts(NO_PILES, VALUES, True, network, 3000, 10)
    learn(network, 10**6, 10_000, 0.08)
    assert playouts(NO_PILES, VALUES, True, network, 3000, 10)[0] > untaught + 0.015


@pytest.mark.parametrize("name", ["accordion", "accordion-long-reach", "accordion-wild"])
def test_the_kernel_plays_by_the_habits_that_the_reasons_speak_of(name):
    for number in range(1, 6):
        player = player_at(game := new_game(name, number))
        row = Row(game.position, player.sweeper)
        for move in player.line()[: 52 - ENDING]:
            assert row.after(move).merit == max(row.after(other).merit for other in row.position.moves)
            row = row.after(move)


@pytest.mark.parametrize("name", ["accordion", "accordion-long-reach", "accordion-wild"])
def test_an_ending_is_worked_out_exactly(name):
    games = [Game(small_deal(RULE_SETS[name], seed)) for seed in range(300)]
    for game in (game for game in games if game.position.score <= ENDING):
        assert practised_at(game).chance() == (best_score(game.position) == 1)


@pytest.mark.parametrize("name", ["five-piles", "five-piles-gaps", "accordion-traditional"])
def test_reordering_the_unseen_stock_changes_no_fair_advice(name):
    for seed in range(40):
        game = played_at_random(new_game(name, seed + 1).deal, seed, seed)
        if not (unseen := game.position.table.stock):
            continue
        deck = (*game.deal.deck[:-unseen], *random.Random(seed).sample(game.deal.deck[-unseen:], unseen))
        twin = Game(Deal(game.deal.rules, deck), game.moves)

        assert hint(game, (), 5, peek=False) == hint(twin, (), 5, peek=False)
        assert player_at(game).line() == player_at(twin).line()


def test_fair_hints_are_what_the_player_plays_and_come_to_an_end():
    for number in range(1, 6):
        game = new_game("five-piles", number)
        while advice := hint(game, (), 60, peek=False).move:
            game = game.play(advice)
        assert game.outcome.score == solve_as_player(game.deal).score


def test_an_unmarked_sweeper_stays_until_it_is_covered():
    game = new_game("accordion", 617)
    first = player_at(game)
    for move in first.line()[: 52 - ENDING]:
        game = game.play(move)
        assert player_at(game).sweeper == first.sweeper == game.position_after(0).table.suggested_sweeper


def test_a_chance_is_the_same_in_another_process_which_loads_numba_only_then():
    program = (
        "import sys, app.engine.coaching.hints, app.engine.coaching.review; from tests.games import new_game;"
        "from app.engine.coaching.grades import grade_of, is_graded;"
        "deals = [new_game(name, 3).deal for name in ('accordion', 'five-piles')];"
        "print(all(map(is_graded, deals)), 'numba' in sys.modules, *(grade_of(d).chance for d in deals))"
    )
    chances = [str(grade_of(new_game(name, 3).deal).chance) for name in ("accordion", "five-piles")]
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert printed.stdout.split() == ["True", "False", *chances]


@pytest.mark.parametrize("name", graded_numbers())
def test_the_shipped_deals_can_be_won_and_have_their_grades(name):
    for grade, numbers in graded_numbers()[name].items():
        assert all(is_winnable(new_game(name, number).position, 60) for number in numbers)
        assert {grade_of(new_game(name, number).deal).grade for number in numbers[::20]} == {grade}
