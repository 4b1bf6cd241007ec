"""Each choice is offered once, and the first ones are made for a newcomer."""

import re

import pytest

from app.engine.coaching.grades import graded_numbers
from app.games.rule_sets import RULE_SETS
from tests.games import best_game, careless_game
from tests.visitor import words_of

pytestmark = pytest.mark.sqlite_only


def part(page, start, end):
    return page.text.partition(start)[2].partition(end)[0]


def are_gentle(visitor, address):
    gentle = set(graded_numbers(RULE_SETS["accordion"])["gentle"])
    return all(int(visitor.get(address).headers["location"].rpartition("/")[2]) in gentle for _ in range(5))


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_the_tables_menu_is_short_and_new_deal_has_every_way_to_a_deal(visitor, rules):
    page = visitor.get(f"/play/{rules}/1")
    menu = re.sub("(?s)</summary>.*</details>", "", part(page, 'id="menu"', "</header>"))
    assert len(re.findall("<(?:a|button|input|summary)\\b", menu)) <= 13
    sheet = part(page, 'id="new-deal"', "</section>")
    for way in ("grade=hard", "shuffle=any", "Go to deal", "#house-rules", "#own-cards"):
        assert way in sheet
        assert page.text.count(way) == 1


@pytest.mark.parametrize("game", [best_game, careless_game])
def test_the_result_leaves_restart_and_new_deal_to_the_toolbar(visitor, game):
    visitor.finish(game("accordion", 1))
    page = visitor.get("/play/accordion/1")
    assert page.text.count("/table/restart") == 1
    assert "New deal" not in part(page, 'id="result"', "</section>")
    assert ">Share<" in part(page, 'id="result"', "</section>")


def test_deals_are_gentle_until_the_first_win_unless_another_kind_is_chosen(visitor):
    assert are_gentle(visitor, "/play/accordion")
    visitor.finish(careless_game("accordion", 2))
    assert are_gentle(visitor, "/play/accordion")
    assert not are_gentle(visitor, "/new/accordion?grade=hard")
    assert not are_gentle(visitor, "/new/accordion?shuffle=any")
    visitor.finish(best_game("accordion", 1))
    assert not are_gentle(visitor, "/play/accordion")


def test_a_win_with_the_solver_is_not_the_first_win(visitor):
    visitor.press(visitor.get("/play/accordion/1"), do="hint", agreed="yes")
    visitor.finish(best_game("accordion", 1))
    assert are_gentle(visitor, "/play/accordion")


def test_leaderboard_opens_on_fewest_piles_with_the_league_a_tab_away(visitor):
    visitor.finish(careless_game("accordion", 2))
    [address] = set(re.findall('href="([^"]*)"[^>]*>Leaderboard<', visitor.get("/").text))
    page = visitor.get(address)
    assert "(you)" in words_of(page)
    assert 'href="/league/accordion">League<' in page.text
    assert f'href="{address}">Fewest piles<' in visitor.get("/league/accordion").text
