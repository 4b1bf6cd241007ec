"""The crowd's scores and par, and the analysis that rests on it."""

import random
from statistics import mean, median_low

import pytest

from app.engine.coaching.analysis import analyse
from app.engine.coaching.crowd import CROWD_VERSION, crowd_scores, par
from app.engine.coaching.hints import hint
from app.engine.coaching.mistakes import review_by_chance
from app.engine.coaching.model_player import practised_at
from app.engine.game import Deal, Game
from app.games.accordion.crowd import shares_left
from app.games.accordion.sweep import Sweep
from app.games.rule_sets import RULE_SETS
from tests.engine.plain import best_score, small_deal
from tests.games import careless_game, new_game

GAMES = ["accordion", "five-piles"]


def test_a_version_of_the_crowd_always_makes_the_same_scores():
    totals = [sum(crowd_scores(new_game(name, 617).deal)) for name in GAMES]
    assert (CROWD_VERSION, totals) == (1, [992, 2074])


@pytest.mark.parametrize("name", GAMES)
def test_the_crowd_spans_careless_to_expert_and_par_is_its_median(name):
    deals = [new_game(name, number).deal for number in range(1, 21)]
    crowds = [crowd_scores(deal) for deal in deals]
    careless = mean(careless_game(name, deal.number).outcome.score for deal in deals)

    assert [par(deal) for deal in deals] == list(map(median_low, crowds))
    assert mean(map(min, crowds)) < mean(map(par, deals)) < careless
    assert mean(map(max, crowds)) > 0.9 * careless


def test_no_one_in_the_crowd_beats_perfect_play():
    for seed in range(60):
        deal = small_deal(RULE_SETS["accordion"], seed)
        assert min(crowd_scores(deal)) >= best_score(Game(deal).position)


@pytest.mark.parametrize("name", ["accordion-traditional", "five-piles-gaps"])
def test_some_house_rules_have_no_crowd(name):
    game = new_game(name, 1)
    assert (crowd_scores(game.deal), par(game.deal), analyse(game)) == (None, None, None)


@pytest.mark.parametrize("name", GAMES)
def test_analysis_and_review_give_the_same_numbers(name):
    whole = careless_game(name, 2)
    review = review_by_chance(whole)
    for made in range(4, len(whole.moves), 9):
        game = Game(whole.deal, whole.moves[:made])
        found = analyse(game)

        assert sorted(judged.move for judged in found.moves) == sorted(game.position.moves)
        assert (found.chance, found.expected) == (review.chances[made], review.expected[made])
        assert found.moves[0].is_good


def test_a_move_that_covers_a_sweeper_comes_first_if_its_chance_is_best():
    game = Game(Deal.typed(RULE_SETS["accordion"], "3H 6D 7H 5D QH 8C 7C 4H 4D 7D 8H"), strategy="7")
    best, *_, worst = analyse(game).moves

    assert best.move[3] == "7" and best.chance > worst.chance + 0.5 and not worst.is_good
    assert hint(game, (), 60).move == best.move


def test_no_analysis_depends_on_the_order_of_the_stock():
    whole = careless_game("five-piles", 3)
    for made in range(0, len(whole.moves) - 6, 3):
        game = Game(whole.deal, whole.moves[:made])
        if unseen := game.position.table.stock:
            deck = (*game.deal.deck[:-unseen], *random.Random(made).sample(game.deal.deck[-unseen:], unseen))
            assert analyse(game) == analyse(Game(Deal(game.deal.rules, deck), game.moves))


def test_the_playouts_tell_which_card_is_left_over():
    game = Game(Deal.typed(RULE_SETS["accordion"], "KS 2H 3H 4H 5H 6H 7H 8H 9H 10H JH"))
    left = shares_left(Sweep(game.position, practised_at(game).strategy).after("3H-2H"))
    assert left.pop("KS") == 1 and sum(left.values()) == pytest.approx(1)
