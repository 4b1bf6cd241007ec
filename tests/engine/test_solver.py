import subprocess
import sys

import pytest

from app.engine.errors import IllegalMove
from app.engine.game import Deal, Game
from app.engine.solving.bounds import Bounds
from app.engine.solving.plain_search import PlainSearch
from app.engine.solving.solver import is_winnable, replayed, solve
from app.games.rule_sets import RULE_SETS
from tests.engine.known_deals import SLOW_TO_PROVE_LOST
from tests.engine.plain import best_score, end_of, played_at_random, small_deal

AMPLE = 60


def accordion(cards):
    return Game(Deal.typed(RULE_SETS["accordion"], cards)).position


def check_against_plain_search(rules, games):
    verdicts = set()
    for game in games:
        solution, best = solve(game.position, AMPLE), best_score(game.position)
        assert (solution.score, solution.proved) == (best, True), game
        assert solution.verdict == ("winnable" if best == rules.family.winning_score else "lost")
        assert end_of(game.position, solution.moves).score == best
        assert is_winnable(game.position, AMPLE) == (solution.verdict == "winnable")
        verdicts.add(solution.verdict)
    return verdicts


def test_it_agrees_with_a_plain_search_on_small_deals(rules):
    games = (played_at_random(small_deal(rules, seed), seed, seed % 4) for seed in range(100))
    assert check_against_plain_search(rules, games) == {"winnable", "lost"}


def test_it_agrees_with_a_plain_search_late_in_whole_games(rules):
    games = (played_at_random(Deal.numbered(rules, number), number) for number in range(1, 21))
    assert check_against_plain_search(rules, (game.undo(max(0, len(game.moves) - 3)) for game in games))


def test_whole_deals_get_a_verdict_and_a_line_to_the_end(rules):
    for number in range(1, 11):
        position = Game(Deal.numbered(rules, number)).position
        solution = solve(position, AMPLE)
        assert solution.proved
        assert end_of(position, solution.moves).score == solution.score


@pytest.mark.parametrize("seconds", [0, 0.01])
def test_out_of_time_it_says_unknown_and_still_gives_a_line(seconds):
    position = accordion(SLOW_TO_PROVE_LOST)
    solution = solve(position, seconds)
    assert (solution.verdict, solution.proved) == ("unknown", False)
    assert end_of(position, solution.moves).score == solution.score


def test_a_line_that_the_rules_do_not_bear_out_is_never_returned():
    position = accordion("5S 6D 9H 5H")
    with pytest.raises(IllegalMove):
        replayed(position, Bounds(1, 3, ("6D-5S",)))
    with pytest.raises(AssertionError):
        replayed(position, Bounds(1, 1, ("5H-9H",)))


def test_importing_the_site_does_not_import_numba():
    script = "import sys, app.site.application; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_the_plain_search_meets_no_position_twice(monkeypatch):
    """These cards can be folded in many orders, which leave the same tops on different piles."""
    position, searched = accordion("2H 3H 4H 5H 6H 7H 8H 9H KS"), []
    monkeypatch.setattr(PlainSearch, "_remember", spy(PlainSearch._remember, searched))
    *_, known = PlainSearch().narrow(position, Bounds(1, position.score), goal=1)
    assert (known.floor, known.score) == (2, 2)
    assert len(searched) == len({position.tops for position in searched})


def spy(remember, searched):
    return lambda search, position, floor: (searched.append(position), remember(search, position, floor))
