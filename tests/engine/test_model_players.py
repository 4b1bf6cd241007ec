import random
import subprocess
import sys

import pytest

from app.engine.coaching.grades import grade_of
from app.engine.coaching.hints import hint
from app.engine.coaching.mistakes import review_by_chance
from app.engine.coaching.model_player import player_at, practised_at
from app.engine.game import Deal, Game
from app.engine.shipped_deals import graded_numbers
from app.engine.solving.solver import is_winnable
from app.games.accordion.habits import ENDING
from app.games.rule_sets import RULE_SETS
from tests.engine.plain import best_score, played_at_random, small_deal
from tests.games import new_game


@pytest.mark.parametrize("name", ["accordion", "accordion-long-reach", "accordion-wild"])
def test_an_ending_is_worked_out_exactly(name):
    games = [Game(small_deal(RULE_SETS[name], seed)) for seed in range(300)]
    for game in (game for game in games if game.position.score <= ENDING):
        best = best_score(game.position)
        assert practised_at(game).forecast()[:2] == (best == 1, best)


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


def test_fair_hints_come_to_an_end_and_the_review_blames_none_of_them():
    for number in range(1, 6):
        game = new_game("five-piles", number)
        while advice := hint(game, (), 60, peek=False).move:
            game = game.play(advice)
        assert game.outcome.is_over and review_by_chance(game).mistakes == ()


def test_a_chance_is_the_same_in_another_process_which_loads_numba_only_then():
    program = (
        "import sys, app.engine.coaching.hints, app.engine.coaching.review; from tests.games import new_game;"
        "from app.engine.coaching.grades import grade_of;"
        "deals = [new_game(name, 3).deal for name in ('accordion', 'five-piles')];"
        "print('numba' in sys.modules, *(grade_of(d).chance for d in deals))"
    )
    chances = [str(grade_of(new_game(name, 3).deal).chance) for name in ("accordion", "five-piles")]
    printed = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert printed.stdout.split() == ["False", *chances]


@pytest.mark.parametrize("name", ["accordion", "five-piles"])
@pytest.mark.thorough
def test_the_shipped_deals_can_be_won_and_have_their_grades(name):
    for grade, numbers in graded_numbers(RULE_SETS[name]).items():
        assert all(is_winnable(new_game(name, number).position, 60) for number in numbers)
        assert {grade_of(new_game(name, number).deal).grade for number in numbers[::20]} == {grade}
