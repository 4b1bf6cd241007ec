from functools import cache

from app.engine.coaching.review import Chances, chances, review
from app.engine.game import Deal, Game
from app.engine.solving.solver import solve
from app.games.rule_sets import RULE_SETS
from tests.engine.known_deals import SLOW_TO_PROVE_LOST
from tests.engine.plain import best_score, end_of, played_at_random, small_deal

AMPLE = 60


@cache
def small_games(rules):
    """Games, some unfinished, each with the best score of all its positions by a plain search."""
    games = []
    for seed in range(40):
        game, seen = played_at_random(small_deal(rules, seed), seed, 200 if seed % 3 else 3), {}
        bests = [best_score(game.position_after(made), seen) for made in range(len(game.moves) + 1)]
        games.append((game, bests))
    return games


def test_a_review_agrees_with_a_plain_search(rules):
    blamed = 0
    for game, bests in small_games(rules):
        result = review(game, AMPLE)
        turning_point = next((made for made, best in enumerate(bests) if best > bests[0]), None)
        assert (result.best, result.turning_point, result.proved) == (bests[0], turning_point, True)
        assert [known[:2] for known in result.outlook] == [(best, best) for best in bests]
        start = game.position_after(turning_point - 1) if turning_point else game.position
        assert end_of(start, result.line).score == result.best
        assert turning_point or result.reason is None
        blamed += bool(turning_point)
    assert blamed


def test_chances_agree_with_a_plain_search(rules):
    for game, bests in small_games(rules):
        winnable = [made for made, best in enumerate(bests) if best == rules.family.winning_score]
        verdict = "winnable" if len(winnable) == len(bests) else "lost"
        assert chances(game, AMPLE) == Chances(verdict, max(winnable, default=None), True)


def test_a_whole_game_is_reviewed(rules):
    game = played_at_random(Deal.numbered(rules, 10), 1)
    result = review(game, AMPLE)
    assert result.proved
    assert end_of(game.position_after(result.turning_point - 1), result.line).score == result.best
    assert solve(game.position_after(result.turning_point), AMPLE).score > result.best


def test_a_won_game_has_nothing_to_blame():
    start = Game(Deal.numbered(RULE_SETS["accordion"], 1))
    result = review(Game(start.deal, solve(start.position, AMPLE).moves), AMPLE)
    assert (result.best, result.turning_point, result.line, result.proved) == (1, None, (), True)


def test_without_time_no_move_is_blamed():
    game = played_at_random(Deal.numbered(RULE_SETS["accordion"], 1), 1)
    result = review(game, 0)
    assert (result.turning_point, result.proved, result.outlook[0].exact) == (None, False, False)
    assert chances(game, 0) == Chances("lost", None, False)


def test_chances_are_unknown_when_the_search_cannot_finish():
    game = Game(Deal.typed(RULE_SETS["accordion"], SLOW_TO_PROVE_LOST))
    assert chances(game, 0.01) == Chances("unknown", None, False)
