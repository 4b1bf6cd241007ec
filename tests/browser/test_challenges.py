import pytest
from playwright.sync_api import expect

from tests.browser.waiting import eventually
from tests.games import careless_game


@pytest.mark.thorough
def test_a_shared_finish_is_played_compared_and_answered(table, new_table):
    games = (careless_game("five-piles", 7, seed) for seed in range(6))
    better, *_, worse = sorted(games, key=lambda game: game.outcome.score)
    table.page.goto("/me")
    table.page.get_by_label("Your name").fill("Wren")
    table.button("Save").click()
    expect(table.page.get_by_text("Your name is saved")).to_be_visible()
    table.page.reload()
    expect(table.page.get_by_text("Your name is saved")).to_have_count(0)

    table.page.goto("/play/five-piles/7")
    table.play_in_brief(worse.moves, table.tap)
    table.link("Share").click()
    expect(table.toast).to_contain_text("Link copied")

    friend = new_table()
    friend.page.goto(table.page.evaluate("navigator.clipboard.readText()"))
    expect(friend.page.get_by_role("heading", level=1)).to_have_text("Beat Wren")
    friend.play_in_brief(better.moves, friend.tap)
    expect(friend.page.locator("#result")).to_contain_text("You beat Wren")
    friend.link("Compare").click()
    friend.link("Show both games").click()
    expect(friend.page.get_by_text("Your games differ from move")).to_be_in_viewport()
    friend.button("Play again, on a new deal").click()
    friend.expect_score(52)

    table.page.goto("/friends")
    expect(table.page.get_by_text("beat you")).to_be_visible()


def test_sender_and_taker_are_each_asked_once_for_a_name(table, new_table):
    game = careless_game("five-piles", 7007)
    table.page.goto("/play/five-piles/7007")
    table.play_in_brief(game.moves, table.tap)
    table.link("Share").click()
    table.page.get_by_role("textbox", name="Your name").fill("x" * 25)
    table.button("Save").click()
    expect(table.page.get_by_role("alert")).to_contain_text("too long")
    table.page.get_by_role("textbox", name="Your name").fill("Wren")
    table.button("Save").click()
    expect(table.toast).to_contain_text("Link copied")
    eventually(lambda: "Nobody has played it yet" in table.page.request.get("/friends").text())

    friend = new_table()
    friend.page.goto(table.page.evaluate("navigator.clipboard.readText()"))
    expect(friend.page.get_by_role("heading", level=1)).to_have_text("Beat Wren")
    friend.button("Skip").click()
    friend.page.reload()
    expect(friend.page.locator("#ask-name")).to_have_count(0)
