"""Accordion's practised player."""

import pytest

from app.engine.coaching.as_player import solve_as_player
from app.engine.coaching.model_player import player_at
from app.games.accordion.habits import ENDING, Row
from tests.games import new_game


def test_the_accordion_player_wins_a_third_of_deals():
    assert sum(solve_as_player(new_game("accordion", n).deal).score == 1 for n in range(1, 501)) >= 150


@pytest.mark.parametrize("name", ["accordion", "accordion-long-reach", "accordion-wild"])
def test_the_kernel_plays_by_the_habits_that_the_reasons_speak_of(name):
    for number in range(1, 6):
        player = player_at(game := new_game(name, number))
        row = Row(game.position, player.strategy)
        for move in player.line()[: 52 - ENDING]:
            assert row.after(move).merit == max(row.after(other).merit for other in row.position.moves)
            row = row.after(move)


def test_an_unmarked_sweeper_stays_until_it_is_covered():
    game = new_game("accordion", 617)
    first = player_at(game)
    for move in first.line()[: 52 - ENDING]:
        game = game.play(move)
        assert player_at(game).strategy == first.strategy == game.position_after(0).table.suggested_sweeper
