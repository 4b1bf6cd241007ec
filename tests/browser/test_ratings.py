import re

import pytest
from playwright.sync_api import expect

from app.engine.game import Deal
from app.games.rule_sets import RULE_SETS
from tests.engine.plain import played_at_random


@pytest.mark.thorough
def test_a_player_goes_through_rated_games_to_the_list(table, page, dawdle):
    def state():
        return page.request.get(f"/api/v1/games/{page.input_value('#game-id')}").json()

    page.goto("/play/accordion/1")
    table.button("New deal").tap()
    page.get_by_role("link", name="Rated").tap()
    table.button("Deal, and start the clock").tap()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"14:\d\d left"))
    expect(table.button("Undo")).to_have_count(0)
    table.play(state()["legal_moves"][:1], table.tap)
    page.reload()
    table.expect_score(51)
    table.button("Give up").tap()
    page.locator("#ask").get_by_role("button", name="Give up").tap()
    expect(page.locator("#result")).to_contain_text("You beat 0% of our computer players")
    expect(page.locator("#result")).to_contain_text(re.compile(r"1,500\s→\s1,340\?"))

    for _ in range(18):
        game = page.request.post("/api/v1/games", data={"rules": "accordion", "rated": True}).json()
        expect(page.request.post(f"/api/v1/games/{game['id']}/resign", data={"revision": 0})).to_be_ok()
    table.button("Next deal").tap()
    table.expect_score(52)
    deal = Deal(RULE_SETS["accordion"], tuple(card for [card] in state()["piles"]))
    dawdle(table)
    table.play_in_brief(played_at_random(deal, 1).moves, table.tap)
    page.get_by_role("link", name="Rating:").tap()
    expect(page.locator("tr.own")).to_contain_text("(you) Beginner · 20 games")


def test_the_table_asks_for_the_result_when_its_time_is_up(table, page):
    page.clock.install()
    page.goto("/rated/five-piles")
    table.button("Deal, and start the clock").tap()
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"14:\d\d left"))
    page.wait_for_load_state()  # The script that counts down has then started.
    page.clock.fast_forward("14:10")
    expect(table.toast).to_contain_text("Less than a minute left.")
    with page.expect_request("**/table/look"):
        page.clock.fast_forward("01:00")


def test_a_game_that_ended_unseen_opens_on_its_result(table, page):
    game = page.request.post("/api/v1/games", data={"rules": "accordion", "rated": True}).json()
    page.request.post(f"/api/v1/games/{game['id']}/resign", data={"revision": 0})
    page.goto(f"/game/{game['id']}")
    expect(page.locator("#rating-change")).to_be_in_viewport(ratio=1)
