from dataclasses import replace

import pytest

from app.engine.coaching.analysis import analyse
from app.engine.coaching.as_player import solve_as_player
from app.engine.coaching.hints import hint
from app.engine.coaching.mistakes import review_by_chance
from app.engine.coaching.model_player import player_at
from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from tests.games import careless_game, new_game


def first_listed(game):
    return first_listed(game.play(game.position.moves[0])) if game.position.moves else game


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_practice_refuses_each_mistake_and_accepts_its_better_move(rules):
    found = 0
    for number in range(1, 9):
        game = careless_game(rules, number)
        mistakes = review_by_chance(game).mistakes
        costs = [mistake.cost for mistake in mistakes]
        assert costs == sorted(costs, reverse=True)[:3]
        for mistake in mistakes:
            analysis = analyse(game.at(mistake.move - 1))
            played, better = analysis.of(mistake.played), analysis.of(mistake.better)
            assert better.is_good and not played.is_good and played.reason == mistake.reason
            assert mistake.cost == pytest.approx(played.expected - better.expected)
            assert round(mistake.cost) >= 1 or mistake.after < 0.5 <= better.chance
            found += 1
    assert found >= 8


def test_a_good_five_piles_game_that_is_lost_shows_bad_luck_and_no_mistake():
    unlucky_moves = set()
    for number in range(1, 6):
        deal = new_game("five-piles", number).deal
        game = Game(deal, solve_as_player(deal).moves)
        found = review_by_chance(game)

        assert (found.mistakes, found.chances[-1]) == ((), 0)
        unlucky_moves |= {game.moves[fall.move - 1] for fall in found.bad_luck}
    assert unlucky_moves == {"deal"}


def test_a_won_ending_that_is_thrown_away_falls_from_all_to_nothing():
    game = Game(Deal.typed(RULE_SETS["accordion"], "9H 5H 5D 2D 10D")).play("5D-5H")
    found = review_by_chance(game)
    (mistake,) = found.mistakes

    assert (found.chances, found.bad_luck, mistake.reason.code) == ((1, 0), (), "left_unmatched")
    assert (found.expected, mistake.cost) == ((1, 2), 1)


def test_a_game_with_no_chance_left_still_has_a_mistake_that_cost_piles():
    game = first_listed(new_game("accordion", 617))
    worst = review_by_chance(game).mistakes[0]

    assert game.outcome.score == 16
    assert worst.cost > 3 and analyse(game.at(worst.move - 1)).of(worst.better).chance < 0.05


def test_a_game_won_by_hints_has_no_mistake():
    game, plan = new_game("accordion", 617), ()
    while (advice := hint(game, plan, 60)).move:
        game, plan = game.play(advice.move), advice.plan
    assert game.outcome.won and review_by_chance(game).mistakes == ()


def test_a_marked_sweeper_is_the_one_that_a_game_is_judged_by():
    game = replace(careless_game("accordion", 2), strategy="A")
    assert {mistake.strategy for mistake in review_by_chance(game).mistakes} == {"A"}


def test_marking_another_sweeper_leaves_the_judgement_of_earlier_moves():
    game = new_game("accordion", 267508681).with_strategy("T")
    while len(game.moves) < 14:
        game = game.play(player_at(game).line()[0])
    while not (covering := [move for move in game.position.moves if move[3] == "T"]):
        game = game.play(player_at(game).line()[0])
    game = game.play(covering[0])
    earlier = review_by_chance(game)
    later = review_by_chance(game.with_strategy("9"))

    assert [(each.played, each.reason.code) for each in earlier.mistakes] == [
        (covering[0], "covered_sweeper")
    ]
    assert (later.mistakes, later.expected[:-1]) == (earlier.mistakes, earlier.expected[:-1])
    assert review_by_chance(replace(game, strategy="9")).mistakes != earlier.mistakes


@pytest.mark.parametrize("rules", ["accordion-traditional", "five-piles-gaps"])
def test_a_house_rule_that_is_not_practised_is_not_judged(rules):
    game = new_game(rules, 1)
    assert (review_by_chance(game), analyse(game)) == (None, None)


def test_dealing_onto_a_king_is_never_good():
    games = (careless_game("five-piles", 1).at(made) for made in range(15))
    game = next(game for game in games if any(move[0] == "K" for move in game.position.moves))
    assert not analyse(game).of("deal").is_good
