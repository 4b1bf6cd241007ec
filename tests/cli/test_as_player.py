import json

from click.testing import CliRunner

from app.cli.solve import command
from app.engine.game import Game
from tests.games import new_game


def printed(*arguments):
    return CliRunner().invoke(command, [*arguments, "--as-player"], catch_exceptions=False).stdout


def test_each_line_is_a_whole_game_and_a_loss_is_not_called_lost():
    lines = [json.loads(line) for line in printed("accordion", "1..12", "--json").splitlines()]

    assert {line["verdict"] for line in lines} == {"winnable", "unknown"}
    for line in lines:
        outcome = Game(new_game("accordion", int(line["deal"])).deal, tuple(line["moves"])).outcome
        assert (outcome.is_over, outcome.score, outcome.won) == (True, line["score"], line["proved"])


def test_a_range_ends_with_the_players_own_win_rate():
    *deals, _, _, rate = printed("five-piles", "1..3").splitlines()

    assert all("stuck with" in line for line in deals)
    assert rate == "Win rate 0.0% (95% interval 0.0% to 56.1%)."
