"""Accordion's practised player."""

import pytest

from app.engine.coaching.analysis import analyse
from app.engine.coaching.as_player import solve_as_player
from app.engine.coaching.model_player import player_at
from app.engine.game import Game
from app.games.accordion.habits import ENDING, Row
from tests.games import careless_game, new_game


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


def test_a_move_has_the_chance_of_the_position_it_leads_to_though_the_sweeper_changes():
    whole, changes = careless_game("accordion", 267508681), 0
    for made in range(0, 12, 3):
        game = Game(whole.deal, whole.moves[:made])
        analysis = analyse(game)
        chances = [judged.chance for judged in analysis.moves]
        assert chances == sorted(chances, reverse=True)
        for judged in analysis.moves:
            then = player_at(game.play(judged.move))
            assert judged.chance == then.chance()
            changes += then.strategy != analysis.strategy
    assert changes


def test_an_unmarked_sweeper_is_kept_through_the_ending():
    game = new_game("accordion", 617)
    first = player_at(game)
    assert player_at(Game(game.deal, first.line())).strategy == first.strategy
