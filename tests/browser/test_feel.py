"""Taps, drags and keys, on a good link and a bad one."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP, reroute
from tests.browser.waiting import eventually, heard
from tests.games import careless_game, new_game

ROW = "/play/accordion/custom?cards=5S+6D+9H+5H+2C+2D"


def test_a_tap_lights_both_targets_without_asking_the_server(table, page):
    page.goto(ROW)
    held = table.hold_requests().held
    table.piece("5H").tap()
    table.expect_marked(selected=["5H"], target=["5S", "9H"])

    page.touchscreen.tap(180, 500)
    table.expect_marked(selected=[], target=[])
    heard(page, lambda: held, [])


@pytest.mark.parametrize("how", ["click", "drag"])
def test_a_refused_move_says_why_and_goes_home(new_table, how):
    table = new_table(**DESKTOP)
    table.page.goto(ROW)
    home = table.centre("9H")
    getattr(table, how)("9H-6D")

    expect(table.note).to_have_text("9♥ and 6♦ share neither suit nor rank.")
    table.expect_at("9H", home)
    table.expect_score(6)


def test_a_finger_drags(table, page):
    page.goto(ROW)
    session = page.context.new_cdp_session(page)
    for kind, name in (("touchStart", "5H"), ("touchMove", "9H"), ("touchMove", "5S")):
        x, y = table.centre(name)
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]})
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    expect(table.piece("5H")).to_have_accessible_name("5 of hearts, pile 1")


def test_a_move_shows_as_pending(table, page):
    page.goto(ROW)
    target = table.centre("2C")
    table.hold_requests()
    table.tap("2D-2C")
    table.expect_marked(pending=["2D"])
    table.expect_at("2D", target)


def test_the_row_closes_before_the_answer_so_that_nothing_shifts_after_it(table, page):
    page.goto("/play/accordion/617")
    link = table.hold_requests()
    table.tap("AD-7D")
    expect(page.locator(".pending")).to_have_count(1)
    table.come_to_rest()
    shown = {name: table.centre(name) for name in ("AD", "5C", "AH", "4H")}

    expect(table.toast).to_have_text("Still trying…")
    link.release()
    table.expect_score(51)
    for name, place in shown.items():
        table.expect_at(name, place)
    expect(table.toast).to_be_empty()


def test_a_move_does_not_wait_for_the_solver(table, page):
    page.goto(ROW)
    reroute(page, "/table/*", lambda route: "/hint" in route.request.url or route.continue_())
    table.button("Hint").tap()
    expect(table.toast).to_have_text("The coach is thinking…")

    table.tap("2D-2C")
    table.expect_score(5)


def test_back_and_a_second_tab_lose_nothing(table, page):
    page.goto("/play/five-piles/1")
    table.play(["deal"], table.tap)
    page.goto("/faq")
    page.go_back()
    table.expect_revision(1)

    second = type(table)(page.context.new_page())
    second.page.goto("/play/five-piles/1")
    second.play(["KD"], second.tap)
    table.tap("deal")
    expect(table.note).to_contain_text("another tab")
    table.expect_score(51)


def test_keys(new_table):
    table = new_table(**DESKTOP)
    page, press = table.page, table.page.keyboard.press
    page.goto(ROW)
    press("ArrowRight")
    table.walk_to("5H")
    expect(table.piece("5H")).to_have_accessible_name(
        "5 of hearts, pile 4, goes onto 9 of hearts, goes onto 5 of spades"
    )
    press("Enter")
    press("Escape")
    table.expect_marked(selected=[])

    press("3")
    expect(page.locator("#spoken")).to_have_text("After move 1, 5 of hearts onto 5 of spades. 5 piles left.")
    expect(table.piece("5H")).to_be_focused()
    for key, score in (("u", 6), ("r", 5), ("Control+z", 6), ("1", 5)):
        press(key)
        table.expect_score(score)
    expect(table.piece("9H")).to_have_count(0)
    press("?")
    expect(page.get_by_role("heading", name="Keys")).to_be_visible()


def test_a_sweeper_stays_marked_and_covering_one_asks(table, page):
    page.goto(f"{ROW}+KC+QD+JS")
    table.button("Mark a rank").tap()
    expect(page.locator("#suggestion")).to_have_text("Mark 2 (nearest the end)")
    table.button("9").tap()
    expect(table.button("Marked: 9")).to_be_visible()
    page.reload()
    table.expect_marked(striped=["9H"])

    table.tap("5H-9H")
    table.button("Cancel").tap()
    table.expect_revision(0)
    table.tap("5H-9H")
    table.button("Cover it").tap()
    table.expect_score(8)


def test_in_the_ending_a_sweeper_is_covered_with_no_question(table, page):
    page.goto(ROW)
    table.button("Mark a rank").tap()
    table.button("9").tap()
    table.play(["5H-9H"], table.tap)
    table.expect_score(5)


def test_a_move_that_was_never_confirmed_stays_out_of_the_next_game(table, page):
    cards = "5S 6D 9H 5H 2C 2D KC QD JS 3S"
    page.goto(f"/play/accordion/custom?cards={cards}")
    table.play(["3S-JS"], table.tap)
    table.button("Mark a rank").tap()
    table.button("9").tap()
    table.tap("5H-9H")
    expect(table.button("Cover it")).to_be_visible()
    page.request.post("/api/v1/games", data={"rules": "accordion", "cards": cards})
    page.reload()

    expect(table.toast).to_contain_text("This is a new game. Not taken: 5♥")
    expect(table.button("Cover it")).to_be_hidden()
    table.expect_moves()


def test_five_piles_counts_ranks_and_marks_blocks(table, page):
    game = new_game("five-piles", 1)
    for _ in range(5):
        game = game.play("deal")
    table.open_after(game)

    ranks = [card[0] for card in game.position.stock]
    expect(page.locator(".to-come dd")).to_have_text([str(ranks.count(rank)) for rank in "A23456789TJQK"])
    table.expect_marked(block=["QH"])


def test_options_are_remembered(table, page):
    page.goto(ROW)
    table.open_options()
    page.get_by_text("Cards and table").tap()
    page.get_by_label("Four-colour deck").check()
    page.get_by_label("Show the clock").uncheck()
    page.reload()

    colour = "(card) => getComputedStyle(card).color"
    eventually(lambda: len({table.piece(card).evaluate(colour) for card in ("5S", "6D", "9H", "2C")}), 4)
    expect(page.locator("#clock")).to_be_hidden()


def test_restarting_a_game_under_way_asks(table, page):
    table.open_after(careless_game("accordion", 8), 6)
    table.button("Restart").tap()
    table.expect_score(46)
    page.get_by_role("dialog").get_by_role("button", name="Restart").tap()
    table.expect_score(52)
