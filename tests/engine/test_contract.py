"""What every rule set must do, tried on whole games of random play."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.engine.cards import FULL_DECK
from app.engine.deals import LAST_NUMBER
from app.engine.errors import IllegalMove, NotFound, Unreadable
from app.engine.game import Deal, Game
from app.engine.position import DEAL
from app.engine.reading.notation import read_move
from app.games.rule_sets import RULE_SETS, find_rules
from tests.words import refused

pytestmark = pytest.mark.parametrize("rules", RULE_SETS.values(), ids=RULE_SETS)

LONGEST_GAME = 102  # 51 deals and 51 moves.


def on_random_games(test):
    seeded = settings(derandomize=True, database=None, deadline=None, max_examples=15)
    return seeded(given(number=st.integers(1, LAST_NUMBER))(test))


def played_out(rules, number):
    """The game, and each of its positions."""
    chance, deal = random.Random(number), Deal.numbered(rules, number)
    positions, moves = [rules.start(deal.deck)], []
    while positions[-1].moves and len(moves) <= LONGEST_GAME:
        moves.append(chance.choice(positions[-1].moves))
        positions.append(positions[-1].after(moves[-1]))
    return Game(deal, tuple(moves)), positions


@on_random_games
def test_play_ends_and_the_score_never_rises(rules, number):
    game, positions = played_out(rules, number)
    scores = [position.score for position in positions]
    assert game.outcome.status == ("won" if scores[-1] == rules.family.winning_score else "stuck")
    assert scores[0] == 52
    assert scores == sorted(scores, reverse=True)
    assert positions[-1].table.stock == 0


@on_random_games
def test_each_dealt_card_shows_once_and_no_undealt_card_shows(rules, number):
    game, positions = played_out(rules, number)
    for table in (position.table for position in positions):
        showing = [card for pile in (*table.piles, table.reserve, table.discards) for card in pile]
        assert sorted(showing) == sorted(game.deal.deck[: 52 - table.stock])


@on_random_games
def test_replay_agrees_with_play(rules, number):
    game, positions = played_out(rules, number)
    assert [game.position_after(made) for made in range(len(positions))] == positions


@on_random_games
def test_moves_are_listed_once_and_read_back_as_themselves(rules, number):
    for position in played_out(rules, number)[1]:
        assert len(set(position.moves)) == len(position.moves)
        assert tuple(position.as_listed(read_move(move.lower())) for move in position.moves) == position.moves


@on_random_games
def test_any_other_move_is_refused_in_a_sentence(rules, number):
    chance = random.Random(number)
    for position in played_out(rules, number)[1]:
        cards = [pile[-1] for pile in position.table.piles if pile] + chance.sample(FULL_DECK, 2)
        card, other = chance.choice(cards), chance.choice(cards)
        for move in {DEAL, card, f"{card}-{other}", f"{card}-{chance.randrange(10)}"}:
            if position.as_listed(move) not in position.moves:
                with refused(IllegalMove):
                    position.after(position.as_listed(move))


def test_it_is_found_by_name(rules):
    assert find_rules(rules.name) is find_rules(rules.name.upper().replace("-", " ")) is rules
    with refused(NotFound, rules.name):
        find_rules("klondike")


def test_a_short_deck_is_refused_only_where_there_is_a_stock(rules):
    if rules.has_stock:
        with refused(Unreadable, "after card 51. Missing: K♠"):
            rules.check_deck(FULL_DECK[:-1])
    else:
        assert rules.start(rules.check_deck(("AS",))).outcome.won
    with refused(Unreadable, "No cards"):
        rules.check_deck(())
