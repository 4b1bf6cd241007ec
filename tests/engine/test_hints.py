import pytest

from app.engine.coaching.hints import hint
from app.engine.game import Deal, Game
from app.engine.shipped_deals import shipped_numbers
from app.games.rule_sets import RULE_SETS
from tests.engine.plain import best_score, played_at_random, small_deal, with_unseen_reversed

AMPLE = 60
START = Game(Deal.numbered(RULE_SETS["accordion"], 617))


def followed(game, plan=(), seconds=AMPLE):
    """The game played out by hints, and their verdicts."""
    verdicts = set()
    while (advice := hint(game, plan, seconds)).move:
        game, plan = game.play(advice.move), advice.plan
        verdicts.add(advice.verdict)
    return game, verdicts


@pytest.mark.thorough
def test_hints_alone_win_a_winnable_game(rules):
    game, verdicts = followed(Game(Deal.numbered(rules, shipped_numbers(rules)[0])))
    assert (game.outcome.status, verdicts) == ("won", {"winnable"})


def test_without_a_peek_no_hint_depends_on_the_order_of_unseen_cards(rules):
    whole = played_at_random(Deal.numbered(rules, shipped_numbers(rules)[0]), 1)
    games = [Game(whole.deal, whole.moves[:made]) for made in range(0, len(whole.moves), 2)]
    blind = [game for game in games if game.unseen][:6]
    assert bool(blind) == rules.hides_cards
    for game in blind:
        advice = hint(game, (), AMPLE, peek=False)
        assert advice == hint(with_unseen_reversed(game), (), AMPLE, peek=False)
        assert (advice.verdict, advice.solution) == ("unknown", None)
        assert advice.move in game.position.moves


def test_a_win_once_found_needs_no_more_search():
    plan = hint(START, (), AMPLE).plan
    game, verdicts = followed(START, plan, seconds=0)
    assert (game.moves, game.outcome.status, verdicts) == (plan, "won", {"winnable"})
    assert hint(game.undo(10), plan, 0).move == plan[10]


def test_in_a_lost_game_they_say_so_and_lead_to_the_best_score_left(rules):
    games = [played_at_random(small_deal(rules, seed), seed, 2) for seed in range(40)]
    lost = [game for game in games if game.position.moves and best_score(game.position) > 1]
    assert lost
    for game in lost:
        ending, verdicts = followed(game)
        assert (ending.position.score, verdicts) == (best_score(game.position), {"lost"})


@pytest.mark.parametrize("plan", [("AS-2S", "KD"), START.position.moves[:1], START.position.moves[:1] * 2])
def test_a_plan_that_is_wrong_or_short_does_no_harm(plan):
    for game in (START, START.play(START.position.moves[-1])):
        assert followed(game, plan)[0].outcome.status == "won"


def test_a_game_that_is_over_has_a_verdict_and_no_move():
    game = played_at_random(START.deal, 1)
    advice = hint(game, (), AMPLE)
    assert (advice.verdict, advice.move, advice.reason, advice.chance) == ("lost", None, None, 0)
