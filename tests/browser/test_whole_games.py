import re

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP
from tests.games import best_game, careless_game

IN_BOTH_GAMES = pytest.mark.parametrize(
    "rules", ["five-piles-gaps", pytest.param("accordion", marks=pytest.mark.thorough)]
)


@pytest.mark.thorough
@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_two_players_share_a_deal_and_stand_in_order(new_table, dawdle, rules):
    sender, friend = new_table(), new_table(**DESKTOP)
    sender.page.goto("/")
    sender.page.locator(f'main a[href="/play/{rules}"]').tap()
    sender.page.wait_for_url(f"**/play/{rules}/*")
    number = int(sender.page.url.rpartition("/")[2])
    better = best_game(rules, number)
    games = (careless_game(rules, number, seed) for seed in range(99))
    worse = next(game for game in games if game.outcome.status == "stuck")

    sender.play(worse.moves[:3], sender.tap)
    sender.button("Share").tap()
    sender.button("Skip").tap()
    expect(sender.toast).to_contain_text("Link copied")
    link = sender.page.evaluate("navigator.clipboard.readText()")
    sender.page.reload()
    dawdle(sender)
    sender.play_in_brief(worse.moves[3:], sender.tap)
    expect(sender.page.locator("#result")).to_contain_text("1st")
    sender.page.request.put("/api/v1/me", data={"name": "Sender"})

    friend.page.goto(link)
    friend.expect_score(52)
    expect(friend.page.locator("header")).to_contain_text(
        re.compile(rf"Beat Sender\s+{worse.position.score} ")
    )
    friend.play_in_brief(better.moves[:-1], friend.drag)
    dawdle(friend)
    friend.play(better.moves[-1:], friend.drag)
    expect(friend.page.get_by_role("heading", name="You won!")).to_be_focused()
    friend.link("this deal’s leaderboard").click()
    rows = friend.page.locator("tbody tr")
    expect(rows).to_contain_text(["(you)", "Sender"])
    scores = [re.compile(rf"^\s*{game.position.score}\s+\d+:\d\d") for game in (better, worse)]
    expect(rows.locator(".score")).to_have_text(scores)


@IN_BOTH_GAMES
def test_by_keyboard(new_table, rules):
    table, game = new_table(**DESKTOP), careless_game(rules, 3)
    table.page.goto(f"/play/{rules}/3")

    def type_move(move):
        table.page.keyboard.press("ArrowRight")  # A page that has just loaded has no focus yet.
        table.type(move)

    table.play_in_brief(game.moves, type_move)

    table.expect_score(game.position.score)
    expect(table.page.locator("#result-title")).to_be_focused()
    table.page.keyboard.press("u")
    expect(table.page.locator("#felt :focus")).to_have_count(1)


@IN_BOTH_GAMES
def test_without_scripts(new_table, rules):
    table, game = new_table(java_script_enabled=False), careless_game(rules, 4)
    table.page.goto(f"/play/{rules}/4")

    def submit(move):
        for name in move.split("-"):
            with table.page.expect_navigation():
                table.piece(name).dispatch_event("click")

    table.play_in_brief(game.moves, submit)
    table.expect_score(game.position.score)
    table.button("Review").click()
    table.page.wait_for_selector("#place", state="attached", timeout=90_000)
    before = table.page.input_value("#place")
    table.page.locator('#controls [data-repeats][aria-disabled="false"]').first.click()
    expect(table.page.locator("#place")).not_to_have_value(before)
