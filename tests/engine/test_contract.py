"""What every rule set must do, tried on whole games of random play."""

import random
from itertools import islice, pairwise

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.engine.cards import FACE_DOWN, FULL_DECK
from app.engine.deals import LAST_NUMBER
from app.engine.errors import IllegalMove, NotFound, Unreadable
from app.engine.game import Deal, Game
from app.engine.position import DEAL
from app.engine.reading.notation import read_move
from app.games.rule_sets import find_rules
from tests.engine.plain import with_unseen_reversed
from tests.words import refused

LONGEST_GAME = 200  # Moves. No game comes near it.


def on_random_games(test):
    seeded = settings(
        derandomize=True,
        database=None,
        deadline=None,
        max_examples=15,
        suppress_health_check=[HealthCheck.function_scoped_fixture],
    )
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
    assert rules.family.winning_score < scores[0] <= len(game.deal.deck)
    assert [position for position in positions[:-1] if position.is_won] == []
    assert scores[0] == rules.first_score
    assert all(0 <= before - after <= rules.family.most_gain_a_move for before, after in pairwise(scores))
    assert positions[-1].is_won or positions[-1].table.stock == 0


@on_random_games
def test_no_card_shows_twice_and_the_unseen_are_those_in_the_stock_or_face_down(rules, number):
    game, positions = played_out(rules, number)
    for made, table in enumerate(position.table for position in positions):
        cards = [card for pile in (*table.piles, table.reserve, table.discards) for card in pile]
        assert sorted(card for card in cards if card != FACE_DOWN) == sorted(table.face_up)
        assert table.face_up <= set(game.deal.deck)
        assert len(Game(game.deal, game.moves[:made]).unseen) == table.stock + cards.count(FACE_DOWN)


@on_random_games
def test_the_order_of_unseen_cards_changes_neither_table_nor_moves(rules, number):
    game, positions = played_out(rules, number)
    for made, position in enumerate(positions):
        other = with_unseen_reversed(Game(game.deal, game.moves[:made])).position
        assert (other.table, other.moves, other.score) == (position.table, position.moves, position.score)


def future_of(position):
    return position.score, {move: position.after(move).key for move in position.moves}


def meetings(start, depth):
    """Pairs of positions with one key, which different orders of up to so many moves reach."""
    layer = [start]
    for _ in range(depth):
        by_key = {}
        for reached in (position.after(move) for position in layer for move in position.moves):
            if reached.key in by_key:
                yield by_key[reached.key], reached
            by_key.setdefault(reached.key, reached)
        layer = by_key.values()


def test_positions_with_one_key_have_one_future(rules):
    games = (played_out(rules, number)[1] for number in range(1, 16))
    pairs = [
        pair for positions in games for start in positions[::5] for pair in islice(meetings(start, 6), 10)
    ]
    assert pairs
    for one, other in pairs:
        assert future_of(one) == future_of(other)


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


def test_a_short_deck_is_refused_only_where_cards_are_hidden(rules):
    if rules.hides_cards:
        with refused(Unreadable, f"after card {len(rules.family.deck) - 1}. Missing: K♠"):
            rules.check_deck(rules.family.deck[:-1])
    else:
        assert rules.start(rules.check_deck(("AS",))).outcome.won
    with refused(Unreadable, "No cards"):
        rules.check_deck(())
