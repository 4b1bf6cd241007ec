"""Where one feature meets another."""

import re

from app.engine.game import Deal, Game
from app.engine.solving.solver import solve
from app.games.rule_sets import RULE_SETS
from tests.games import careless_game
from tests.site.test_my_data import transfer_link, use
from tests.visitor import free_cards, score_of

GAME = careless_game("accordion", 5)
TABLE = "/play/accordion/5"


def test_after_a_merge_each_tables_controls_act_on_its_own_game(visitor, friend, clock):
    phone = visitor.press(visitor.get(TABLE), move=GAME.moves[0])
    clock.advance(minutes=1)
    laptop = friend.play(friend.start(deal="5"), *GAME.moves[:5])
    use(friend, transfer_link(visitor))

    assert score_of(visitor.press(phone, do="hint", agreed="yes")) == 51
    assert score_of(visitor.press(phone, do="restart")) == 52
    assert friend.play(laptop, GAME.moves[5])["score"] == 46


def test_a_puzzle_that_is_taken_up_as_a_challenge_is_still_the_days_puzzle(visitor, friend):
    table = visitor.open("/daily/puzzle")
    line = solve(Game(Deal(RULE_SETS["accordion"], tuple(free_cards(table)))).position, 30).moves
    for move in line:
        table = visitor.press(table, move=move)

    table = friend.get(f"/challenge/{re.search(r'/replay/([0-9a-f]+)', table.text)[1]}")
    for move in line:
        table = friend.press(table, move=move)
    assert "You have solved it." in friend.get("/puzzles").text
