"""Accordion's practised player."""

import numpy as np
import pytest

from app.engine.coaching.analysis import analyse
from app.engine.coaching.as_player import solve_as_player
from app.engine.coaching.model_player import player_at
from app.engine.game import Game
from app.games.accordion.crowd import LEVELS, model, play_out
from app.games.accordion.habits import ENDING, Habits, weights
from tests.games import careless_game, new_game


def merit(row, sweeper):
    """The habits, counted from the cards with none of the kernel's code."""
    tops, (_, leap, *further) = row.tops, row.rules.reaches
    sweepers = [card for card in tops if card[0] == sweeper]

    def matches(*distances):
        pairs = (pair for distance in distances for pair in zip(tops[distance:], tops, strict=False))
        return [pair for pair in pairs if row.rules.match(*pair)]

    def free(*distances):
        return sum(not set(pair) & set(sweepers) for pair in matches(*distances))

    habits = Habits(
        sweepers=len(sweepers),
        places_behind=sum(tops[::-1].index(card) for card in sweepers),
        unswept=sum(sweeper + card[1] not in sweepers for card in tops),
        coverable=len({target for _, target in matches(*row.rules.reaches)} & set(tops[:3])),
        leaps=free(leap, *further),
        slides=free(1),
        near_leaps=free(leap + 1),
        sweeps=sum(card in sweepers and target not in sweepers for card, target in matches(1)),
    )
    return sum(count * weight for count, weight in zip(habits, weights(), strict=True))


def test_the_accordion_player_wins_a_third_of_deals():
    assert sum(solve_as_player(new_game("accordion", n).deal).score == 1 for n in range(1, 501)) >= 150


@pytest.mark.parametrize("name", ["accordion", "accordion-long-reach", "accordion-wild"])
def test_the_kernel_plays_by_the_habits(name):
    for number in range(1, 6):
        player = player_at(game := new_game(name, number))
        row = game.position
        for move in player.line()[: 52 - ENDING]:
            merits = {other: merit(row.after(other), player.strategy) for other in row.moves}
            assert merits[move] == max(merits.values())
            row = row.after(move)


def test_an_unmarked_sweeper_stays_until_it_is_covered():
    game = new_game("accordion", 617)
    first = player_at(game)
    for move in first.line()[: 52 - ENDING]:
        game = game.play(move)
        assert player_at(game).strategy == first.strategy == game.position_after(0).table.suggested_sweeper


def test_a_move_has_the_forecast_of_the_position_it_leads_to_though_the_sweeper_changes():
    whole, changes = careless_game("accordion", 267508681), 0
    for made in range(0, 12, 3):
        game = Game(whole.deal, whole.moves[:made])
        analysis = analyse(game)
        for judged in analysis.moves:
            then = player_at(game.play(judged.move))
            assert (judged.chance, judged.expected) == then.forecast()[:2]
            changes += then.strategy != analysis.strategy
    assert changes


def test_an_unmarked_sweeper_is_kept_through_the_ending():
    game = new_game("accordion", 617)
    first = player_at(game)
    assert player_at(Game(game.deal, first.line())).strategy == first.strategy


@pytest.mark.parametrize("name", ["accordion", "accordion-long-reach", "accordion-wild"])
def test_a_players_game_is_the_same_whoever_plays_beside_it(name):
    players = np.array(
        [
            model((*weights(), 0, slip), ending, seed, foresight=seed % 4)
            for seed, (slip, ending) in enumerate(2 * LEVELS)
        ]
    )
    game = careless_game(name, 1)
    for made in range(0, len(game.moves), 6):
        row = game.position_after(made)
        alone = [play_out(row, "7", player[None])[0] for player in players]
        assert play_out(row, "7", players).tolist() == alone
