import pytest

from app.engine.coaching.analysis import analyse
from app.engine.coaching.as_player import solve_as_player
from app.engine.coaching.mistakes import review_by_chance
from app.engine.coaching.model_player import practised_at
from app.engine.game import Deal, Game
from app.games.rule_sets import RULE_SETS
from tests.games import careless_game, new_game


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_practice_refuses_each_mistake_and_accepts_its_better_move(rules):
    found = 0
    for number in range(1, 9):
        game = careless_game(rules, number)
        mistakes = review_by_chance(game).mistakes
        falls = [mistake.before - mistake.after for mistake in mistakes]
        assert falls == sorted(falls, reverse=True)[:3]
        for mistake in mistakes:
            before = Game(game.deal, game.moves[: mistake.move - 1])
            assert not analyse(before, mistake.strategy).of(mistake.played).is_good
            assert analyse(before, mistake.strategy).of(mistake.better).is_good
            assert mistake.after < min(mistake.before, mistake.with_better)
            found += 1
    assert found >= 3


def test_a_good_five_piles_game_that_is_lost_shows_bad_luck_and_no_mistake():
    for number in range(1, 6):
        deal = new_game("five-piles", number).deal
        game = Game(deal, solve_as_player(deal).moves)
        found = review_by_chance(game)

        assert (found.mistakes, found.chances[-1]) == ((), 0)
        assert {game.moves[fall.move - 1] for fall in found.bad_luck} == {"deal"}


def test_a_won_ending_that_is_thrown_away_falls_from_all_to_nothing():
    game = Game(Deal.typed(RULE_SETS["accordion"], "9H 5H 5D 2D 10D")).play("5D-5H")
    found = review_by_chance(game)
    (mistake,) = found.mistakes

    assert (found.chances, found.bad_luck, mistake.reason.code) == ((1, 0), (), "left_unmatched")


def test_a_marked_sweeper_is_the_one_that_a_game_is_judged_by():
    game = careless_game("accordion", 2)
    assert {mistake.strategy for mistake in review_by_chance(game, "A").mistakes} == {"A"}


@pytest.mark.parametrize("rules", ["accordion-traditional", "five-piles-gaps"])
def test_a_house_rule_that_is_not_practised_is_not_judged(rules):
    game = new_game(rules, 1)
    assert (review_by_chance(game), analyse(game)) == (None, None)


def test_a_review_names_its_clearest_mistake_and_only_glaring_others():
    counts = set()
    for number in range(1, 6):
        game, gains = careless_game("accordion", number), []
        for mistake in review_by_chance(game).mistakes:
            player = practised_at(Game(game.deal, game.moves[: mistake.move - 1]))
            gains.append(player.agreed_gain(mistake.played, mistake.better))
            assert gains[-1] <= mistake.with_better - player.chance_after(mistake.played)
        assert all(gain >= 0.08 for gain in gains) and sum(gain < 0.3 for gain in gains) <= 1
        counts.add(len(gains))
    assert max(counts) > 0
