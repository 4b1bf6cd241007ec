"""A tap acts only on what the player could have seen."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP, Seat
from tests.browser.waiting import eventually
from tests.games import careless_game, new_game

ROW = "/play/accordion/617"
KINGS = "/play/five-piles/4"  # Each of the first two deals puts a king on the first pile.


@pytest.mark.parametrize("apart", [60, 450])
def test_a_double_tap_on_the_stock_deals_once(table, page, apart):
    page.goto(KINGS)
    table.tap_at(table.centre("deal"))
    table.expect_moves("deal")
    table.tap_at(table.centre("deal"), after=apart)
    table.tap("KD")
    table.expect_moves("deal", "KD")


def test_steady_taps_on_the_stock_go_on_dealing(table, page):
    page.goto(KINGS)
    for gap, deals in ((1000, 1), (510, 2), (300, 2), (300, 3)):
        table.tap_at(table.centre("deal"), after=gap)
        table.expect_moves(*["deal"] * deals)


@pytest.mark.parametrize("how", ["tap", "d", "1", "tap and reload"])
def test_nothing_is_dealt_or_discarded_until_the_new_row_shows(table, page, how):
    table.open_after(new_game("five-piles", 4).play("deal"))
    link = table.hold_requests()
    table.tap("deal")
    table.tap("deal") if "tap" in how else page.keyboard.press(how)
    if "reload" in how:
        link.first().fetch()
        link.stop_holding()
        page.reload()
    else:
        link.release()
    table.expect_moves("deal", "deal")
    expect(table.note).to_contain_text("so it did nothing")
    table.tap("deal")
    table.expect_moves("deal", "deal", "deal")


def test_a_king_that_is_dealt_under_a_falling_finger_stays(table, page):
    page.goto(KINGS)
    table.play(["deal"], table.tap)
    table.come_to_rest()
    table.tap_at(table.centre("KD"), after=100)
    table.tap("deal")
    table.expect_moves("deal", "deal")


def test_a_double_tap_that_closes_the_menu_deals_nothing(table, page):
    page.goto(KINGS)
    stock = table.centre("deal")
    table.button("Menu").tap()
    table.tap_at(stock, stock, apart=350)
    expect(page.locator("#menu")).to_be_hidden()
    table.tap("KS")
    table.expect_moves("KS")


def test_a_double_tap_on_menu_leaves_it_open(table, page):
    page.goto("/faq")
    table.tap_at(*[table.centre(table.button("Menu"))] * 2, apart=350)
    table.come_to_rest()
    expect(page.locator("#menu")).to_be_visible()


def test_a_double_tap_on_a_link_moves_nothing_on_the_page_that_opens(table, page):
    page.add_init_script("""localStorage.setItem("unsent options", '{"one-tap": true}')""")
    table.open_after(new_game("accordion", 617).play("9H-9C"))
    spot = table.centre("AS")
    page.goto("/")
    table.link("Resume Accordion").evaluate(
        "(link, [x, y]) => (link.style.cssText = `position: fixed; left: ${x - 20}px; top: ${y - 20}px`)",
        spot,
    )
    with page.expect_navigation():
        table.tap_at(spot)
    table.tap_at(spot, after=350)
    table.tap("KC")
    table.expect_moves("9H-9C", "KC-KS")


def test_an_impatient_tap_does_not_press_the_result_that_has_just_come(table, page):
    game = careless_game("five-piles", 3)
    table.open_after(game, -1)
    link = table.hold_requests()
    spot = table.centre(game.moves[-1].split("-")[-1])
    table.tap(game.moves[-1])
    table.tap_at(spot)
    link.release()
    page.locator("#result a").first.evaluate(
        """(link, [x, y]) => {
            document.body.append(link);
            link.style.cssText = `position: fixed; z-index: 9; left: ${x - 9}px; top: ${y - 9}px`;
            link.onclick = (event) => (event.preventDefault(), (link.dataset.taps += "x"));
            link.dataset.taps = "";
        }""",
        spot,
    )
    table.tap_at(spot, spot, after=100, apart=1000)
    expect(page.locator("[data-taps]")).to_have_attribute("data-taps", "x")


def test_a_slow_double_tap_on_a_target_does_not_pick_the_card_that_is_on_its_way(table, page):
    page.goto(ROW)
    link, target = table.hold_requests(), table.centre("8D")
    table.tap("3D-8D")
    table.come_to_rest()
    table.tap_at(target, after=350)
    table.tap("3H-KH")
    link.release()
    table.expect_moves("3D-8D", "3H-KH")


@pytest.mark.parametrize(("is_slow", "after"), [(False, 300), (True, 510)])
def test_a_quick_player_moves_the_same_card_on(table, page, is_slow, after):
    page.goto(ROW)
    link, target = table.hold_requests(), table.centre("8D")
    table.tap("3D-8D")
    if not is_slow:
        link.release()
        table.expect_score(51)
    table.come_to_rest()
    table.tap_at(target, table.centre("3H"), after=after)
    if is_slow:
        link.release()
    table.expect_moves("3D-8D", "3D-3H")


def test_a_later_tap_lets_a_card_go_and_only_a_double_tap_plays_it(table, page):
    page.goto(ROW)
    table.tap_at(*[table.centre("KC")] * 2, apart=550)
    table.expect_marked(selected=[])
    table.tap("QH")
    table.tap_at(*[table.centre("QH")] * 2, apart=450)
    table.expect_moves("QH-JH")


def test_a_card_that_was_picked_before_the_scripts_came_stays_picked(table, page):
    page.goto(f"{ROW}?pick=3D")
    table.piece("8D").tap()
    table.expect_moves("3D-8D")


@pytest.mark.parametrize("card", ["KD", "9H"])
def test_a_card_is_dragged_into_a_pile_that_a_waiting_move_has_emptied(table, card):
    game = new_game("five-piles-gaps", 11).play("deal").play("3H-TS").play("KC")
    table.open_after(game)
    link, place = table.hold_requests(), table.centre("3S")
    table.tap("3S-TC")
    table.come_to_rest()
    table.page.mouse.move(*table.centre(card))
    table.page.mouse.down()
    table.page.mouse.move(*place, steps=3)
    table.page.mouse.up()
    link.release()
    table.expect_moves(*game.moves, "3S-TC", f"{card}-5")


def two_moves_waiting(table):
    table.open_after(new_game("accordion", 617).play("KC-KS"))
    link = table.hold_requests()
    for move in ("QH-JH", "9H-9C"):
        table.tap(move)
        table.come_to_rest()
    return link, Seat(table.page.context.new_page())


def test_a_second_tab_leaves_the_first_to_send_its_moves(table):
    link, second = two_moves_waiting(table)
    second.page.goto(ROW)
    second.expect_moves("KC-KS")
    link.release()
    table.expect_moves("KC-KS", "QH-JH", "9H-9C")
    for tab in (table, second):
        expect(tab.toast).to_be_empty()


def test_moves_of_a_tab_out_of_sight_are_sent_by_the_next_since_a_phone_may_end_it(table, page):
    _, second = two_moves_waiting(table)
    page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    second.page.goto(ROW)
    second.expect_moves("KC-KS", "QH-JH", "9H-9C")
    table.catch_up()
    for tab in (table, second):
        expect(tab.toast).to_be_empty()


def test_a_double_click_selects_a_word_in_a_field(new_table):
    page = new_table(**DESKTOP).page
    page.goto("/clubs")
    field = page.get_by_label("The club’s name")
    field.fill("Thursday Waders")
    field.dblclick(position={"x": 25, "y": 20})
    eventually(
        lambda: field.evaluate("(field) => field.selectionEnd - field.selectionStart"), len("Thursday")
    )


def test_moves_that_a_tab_has_left_behind_are_sent_by_the_next(table, page):
    _, second = two_moves_waiting(table)
    page.goto("/faq")
    second.page.goto(ROW)
    second.expect_moves("KC-KS", "QH-JH", "9H-9C")
    page.go_back()
    table.expect_score(49)
    expect(table.toast).to_be_empty()
