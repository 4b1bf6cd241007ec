"""What Accordion's help says is what happens in play."""

import re

import pytest

from app.engine.position import DEAL
from app.games.accordion.rules import ACCORDION
from app.games.rule_sets import rule_sets_of
from tests.games import new_game
from tests.site.test_help import help_for, positions_in_play
from tests.visitor import free_cards, words_of

pytestmark = pytest.mark.sqlite_only

ROWS = [rules.name for rules in rule_sets_of(ACCORDION)]


@pytest.mark.parametrize("name", ROWS)
def test_help_tip_keys_and_numbers_give_the_distances_that_piles_move(visitor, name):
    distances = {
        position.tops.index(move[:2]) - position.tops.index(move[3:])
        for position in positions_in_play(name)
        for move in position.moves
        if move != DEAL
    }
    table = visitor.open(f"/play/{name}/1")
    tips = [words_of(table), words_of(visitor.press(table, move=new_game(name, 1).position.moves[0]))]
    said = [
        re.search(r"onto the pile ([\d, or]+) places", help_for(visitor, name))[1],
        re.search(r"([\d ]+) A digit moves", words_of(table))[1],
        re.search(r'data-reaches="([\d ]+)"', table.text)[1],
        *re.findall(r"suit or rank ([\d, or]+) places", " ".join(tips)),
    ]
    for words in said:
        assert set(map(int, re.findall(r"\d+", words))) == distances, words


@pytest.mark.parametrize("name", ROWS)
def test_help_describes_the_table_that_is_dealt(visitor, name):
    words, table = help_for(visitor, name), visitor.open(f"/play/{name}/1")
    assert int(re.search(r"(\d+) cards? lies? face up", words)[1]) == len(free_cards(table))
    assert ("Stripes: the rank that you have marked" in words) == ('id="sweeper-button"' in table.text)
    has_stock = 'data-move="deal"' in table.text
    assert ("the stock" in words, "No move is ever forced" in words) == (has_stock, not has_stock)
