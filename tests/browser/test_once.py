"""Input is never lost and never doubled."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP, reroute
from tests.browser.waiting import eventually, heard, open_fully
from tests.games import careless_game, new_game

ROW = "/play/accordion/custom?cards=5S+6D+9H+5H+2C+2D"


def dealt_once(table, number):
    table.open_after(new_game("five-piles", number).play("deal"))


def strip_of(table, card):
    """Where a covered card shows."""
    box = table.page.locator(f"#c{card}").bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + 8


@pytest.mark.parametrize("how", ["tap", "drag", "digits", "enter"])
def test_a_card_that_was_just_uncovered_is_played(new_table, how):
    table = new_table(**DESKTOP)
    page, mouse = table.page, table.page.mouse
    dealt_once(table, 83)
    king, pile = strip_of(table, "KD"), page.locator("[data-pile]:has(#cKD)").get_attribute("data-pile")
    top = page.locator(f'[data-pile="{pile}"] > button').get_attribute("data-card")
    (other,) = {"7C", "6H"} - {top}
    link = table.hold_requests()
    table.click(f"{other}-{top}")
    if how == "tap":
        mouse.click(*king)
    elif how == "drag":
        mouse.move(*king)
        mouse.down()
        mouse.move(king[0] + 150, king[1] + 300, steps=3)
        mouse.up()
    elif how == "digits":
        page.keyboard.press(pile)
    else:
        page.locator(f"#c{top}").press("Enter")
    expect(page.locator("#cKD")).to_contain_class("selected")
    table.piece("deal").click()

    link.release()
    table.expect_moves("deal", "6H-7C", "KD", "deal")


def test_taps_sixty_milliseconds_apart_all_count(table, page):
    dealt_once(table, 83)
    table.tap_at(table.centre("7C"), table.centre("6H"), strip_of(table, "KD"), table.centre("deal"))
    table.expect_moves("deal", "6H-7C", "KD", "deal")


def test_taps_of_two_thumbs_may_overlap(table, page):
    page.goto(ROW)
    first, second = ({"id": n, "x": x, "y": y} for n, (x, y) in enumerate(map(table.centre, ("2D", "2C"))))
    session = page.context.new_cdp_session(page)
    for kind, points in (("Start", [first]), ("Start", [first, second]), ("End", [first]), ("End", [])):
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    table.expect_moves("2D-2C")


@pytest.mark.parametrize("key", ["d", "u", "restart"])
def test_a_lost_answer_is_asked_for_again_and_acts_once(table, page, key):
    table.open_after(new_game("five-piles", 1).play("deal").play("deal"))
    bodies = []

    def lose_the_first(route):
        bodies.append(route.request.post_data)
        response = route.fetch()
        return route.abort() if len(bodies) == 1 else route.fulfill(response=response)

    reroute(page, "/table/*", lose_the_first)
    table.button("Restart").tap() if key == "restart" else page.keyboard.press(key)
    table.expect_moves(*["deal"] * {"d": 3, "u": 1, "restart": 0}[key])
    heard(page, lambda: bodies, [bodies[0]] * 2)
    expect(table.note).not_to_contain_class("refusal")


@pytest.mark.parametrize("fault", ["offline", "server error"])
def test_moves_wait_out_a_fault(table, page, fault):
    page.goto(ROW)
    if fault == "offline":
        page.context.set_offline(True)
    else:
        reroute(page, "/table/*", lambda route: route.fulfill(status=502, body="<h1>Bad Gateway</h1>"))
    table.tap("2D-2C")
    table.come_to_rest()
    table.tap("5H-9H")

    expect(table.toast).to_contain_text("Your game is safe")
    page.context.set_offline(False)
    page.unroute_all(behavior="ignoreErrors")
    table.expect_moves("2D-2C", "5H-9H")
    expect(table.toast).to_be_empty()


@pytest.mark.parametrize("first_arrived", [False, True])
def test_a_reload_keeps_what_is_queued(table, page, first_arrived):
    dealt_once(table, 83)
    link = table.hold_requests()
    table.tap_at(table.centre("7C"), table.centre("6H"), strip_of(table, "KD"), table.centre("deal"))
    if first_arrived:
        link.first().fetch()
    link.stop_holding()
    page.reload()
    table.expect_moves("deal", "6H-7C", "KD", "deal")


def test_a_reloaded_page_that_is_older_than_the_last_answer_catches_up(table, page):
    dealt_once(table, 1)
    link = table.hold_requests()
    table.piece("deal").tap()
    link.first()

    def overtake(route):
        older = route.fetch()
        with page.expect_console_message(lambda line: line.text == "shown"):
            link.release()
        route.fulfill(response=older)

    page.evaluate("document.forms.game.addEventListener('table:shown', () => console.log('shown'))")
    reroute(page, "**/play/five-piles/1", overtake, times=1)
    page.reload()
    table.expect_revision(2)


def test_a_refusal_costs_no_later_move_on_a_slow_link(table, page):
    page.goto(ROW)
    link = table.hold_requests()
    for move in ("2D-2C", "9H-6D", "5H-5S"):
        table.tap(move)
        table.come_to_rest()
    link.release()

    expect(table.note).to_contain_text("neither suit nor rank")
    table.expect_moves("2D-2C", "5H-5S")
    table.expect_marked(pending=[])


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_double_tap_on_an_offer_acts_once(table, page, is_slow):
    game = careless_game("accordion", 4)
    table.open_after(game, -1)
    for key, offer in (("w", "Go back"), ("h", "Play it")):
        page.keyboard.press(key)
        box, revision = table.button(offer).bounding_box(), int(page.input_value("#revision"))
        link = table.hold_requests() if is_slow else None
        table.tap_at(*[(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)] * 2)
        if link:
            page.keyboard.press("p")
            link.release()
        table.catch_up()
        table.expect_revision(revision + 1)
        expect(page.locator(":popover-open, #note.refusal")).to_have_count(0)


@pytest.mark.parametrize("key", ["Enter", "d"])
def test_a_held_key_deals_once(new_table, key):
    table = new_table(**DESKTOP)
    table.page.goto("/play/five-piles/1")
    table.piece("deal").focus()
    for _ in range(5):
        table.page.keyboard.down(key)
    table.page.keyboard.up(key)
    table.expect_moves("deal")


@pytest.mark.parametrize("leaves", [False, True])
def test_a_name_saved_offline_is_saved_later(table, page, leaves):
    open_fully(page, "/me")
    reroute(page, "**/me/name", lambda route: route.abort())
    page.locator("#name").fill("Wren")
    page.keyboard.press("Enter")
    expect(table.toast).to_contain_text("not saved yet")
    if leaves:
        page.goto("/faq")
    page.unroute_all()
    expect(page.locator("body")).to_contain_text("Your name is saved.")
    page.goto("/me")
    expect(page.locator("#name")).to_have_value("Wren")


def test_a_refused_name_says_why(table, page):
    open_fully(page, "/me")
    page.locator("#name").fill("x" * 25)
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("at most 24")


def test_a_tap_outside_a_menu_only_closes_it(new_table):
    table = new_table(**DESKTOP | {"has_touch": True})
    dealt_once(table, 1)
    for press in (table.page.touchscreen.tap, table.page.mouse.click):
        for beneath in (
            table.page.locator("#pile1 > button"),
            table.button("Undo"),
            table.link("Idle Year: home"),
        ):
            table.button("Menu").click()
            box = beneath.bounding_box()
            press(box["x"] + 10, box["y"] + 10)
            expect(table.page.locator("#menu")).to_be_hidden()
            table.expect_marked(selected=[])
    table.expect_moves("deal")


@pytest.mark.parametrize("card", ["KD", "7C"])
@pytest.mark.thorough
def test_backing_out_of_a_drag_plays_nothing(new_table, card):
    table = new_table(**DESKTOP)
    game = new_game("five-piles", 83).play("deal")
    game = game.play("7C-6H") if card == "KD" else game
    table.open_after(game)
    page, mouse, home = table.page, table.page.mouse, table.centre(card)
    ways = {
        "back home": lambda: mouse.move(*home, steps=3),
        "off the table": lambda: mouse.move(home[0], 5, steps=3),
        "escape": lambda: page.keyboard.press("Escape"),
        "right button": lambda: mouse.click(home[0], home[1] + 300, button="right"),
        "another window": lambda: page.evaluate("dispatchEvent(new Event('blur'))"),
    }
    for way, back_out in ways.items():
        mouse.move(*home)
        mouse.down()
        mouse.move(*(table.centre("6H") if card == "7C" else (home[0], home[1] + 300)), steps=3)
        table.expect_marked(dragged=[card])
        back_out()
        mouse.up()

        table.expect_at(card, home)
        eventually(lambda: (way, table.marked("selected")), (way, []))
    table.expect_moves(*game.moves)
