"""Fewer taps, words that stay, a pause, and options that follow the player."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP
from tests.browser.waiting import eventually
from tests.games import careless_game

ROW = "/play/accordion/custom?cards=5S+6D+9H+5H+2C+2D"


def test_a_second_tap_plays_a_cards_only_move_and_the_tap_on_its_target_is_spare(table, page):
    page.goto("/play/accordion/custom?cards=5S+5H+9H+8C+2C+2D")
    table.tap_at(*[table.centre("2D")] * 2, table.centre("2C"))
    table.expect_moves("2D-2C")
    table.expect_marked(selected=[])


def test_a_card_with_two_moves_stays_picked_after_a_double_tap_and_a_later_tap_lets_go(table, page):
    page.goto(ROW)
    table.tap_at(*[table.centre("5H")] * 2)
    table.expect_marked(selected=["5H"])
    table.piece("5H").press("Enter")
    table.expect_marked(selected=[], pending=[])


def test_an_option_makes_it_one_tap(table, page):
    page.goto(ROW)
    table.open_options()
    page.get_by_label("One tap plays").check()
    table.button("Close the menu").tap()
    table.tap_at(*[table.centre("2D")] * 2)
    table.expect_moves("2D-2C")
    table.come_to_rest()
    table.piece("5H").tap()
    table.expect_marked(target=["5S", "9H"])


def test_options_outlive_the_browsers_storage(table, page):
    page.goto(ROW)
    table.open_options()
    page.get_by_label("Show the clock").uncheck()
    table.button("Close the menu").tap()
    eventually(lambda: [cookie for cookie in page.context.cookies() if cookie["name"] == "idle_year"], [])
    with page.expect_response(lambda answer: "/options?" in answer.url and answer.json()):
        table.tap("2D-2C")

    page.goto("/healthz")
    page.evaluate("localStorage.clear()")
    page.goto(ROW)
    expect(page.locator("#clock")).to_be_hidden()


def test_keys_work_on_a_russian_layout(new_table):
    table = new_table(**DESKTOP)
    table.page.goto("/play/five-piles/1")
    session = table.page.context.new_cdp_session(table.page)
    control = 2
    for key, code, modifiers in (
        ("в", "KeyD", 0),
        ("г", "KeyU", 0),
        ("к", "KeyR", 0),
        ("я", "KeyZ", control),
        ("к", "KeyR", 0),
    ):
        session.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
        )
    table.expect_revision(5)
    table.expect_moves("deal")


@pytest.mark.parametrize(("taps", "words"), [(["6D"], "no move"), (["9H", "6D"], "neither suit nor rank")])
def test_a_refusal_stays_to_be_read_and_the_tip_comes_back(table, page, taps, words):
    page.clock.install()
    page.goto(ROW)
    tip = table.note.inner_text()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    for card in taps:
        table.piece(card).tap()
    expect(table.note).to_contain_text(words)

    page.touchscreen.tap(5, 400)
    page.clock.run_for(2000)
    expect(table.note).to_contain_text(words)
    page.clock.run_for(2000)
    expect(table.note).to_have_text(tip, use_inner_text=True)


def test_a_refusal_outlasts_the_next_move(table, page):
    page.clock.install()
    page.goto(ROW)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    table.tap("9H-6D")
    expect(table.note).to_contain_text("neither suit nor rank")
    table.tap("2D-2C")
    page.clock.run_for(100)
    table.expect_score(5)
    expect(table.note).to_contain_text("neither suit nor rank")


def test_the_best_so_far_follows_a_finish(table, page, dawdle):
    game = careless_game("five-piles", 31)
    table.open_after(game, -1)
    dawdle(table)
    expect(page.locator("#record")).to_be_empty()
    table.play(game.moves[-1:], table.tap)
    expect(page.locator("#record")).to_contain_text(f"best so far {game.outcome.score}")


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_a_pause_puts_the_cards_away(table, page, rules):
    game = careless_game(rules, 8)
    table.open_after(game, 2)
    table.button("Pause").tap()
    expect(page.locator("#felt .card")).to_have_count(0)
    page.reload()
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    expect(page.locator(".card, [data-running-from]")).to_have_count(0)

    page.keyboard.press("s")
    expect(page.locator("[data-running-from]")).to_have_count(1)
    table.play(game.moves[2:3], table.tap)
