"""Slips of the hand, on the real table. test_sloppy_hands.py tries thousands more without a page."""

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP
from tests.browser.waiting import eventually
from tests.games import new_game

ROW = "/play/accordion/617"

# As Chrome's translation does.
TRANSLATE = """() => {
    const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) if (walker.currentNode.data.trim()) texts.push(walker.currentNode);
    for (const text of texts) {
        const [outer, inner] = [0, 1].map(() => document.createElement("font"));
        inner.textContent = "Wort";
        outer.append(inner);
        text.replaceWith(outer);
    }
}"""


@pytest.fixture
def one_tap(page):
    page.add_init_script("""localStorage.setItem("unsent options", '{"one-tap": true}')""")


def tap_each(table, *names):
    for name in names:
        table.come_to_rest()
        table.tap_at(table.centre(name))


def double_tap(table, name):
    table.come_to_rest()
    table.tap_at(*[table.centre(name)] * 2)


@pytest.mark.parametrize("is_slow", [False, True])
def test_a_double_tap_on_a_target_leaves_nothing_picked(table, page, is_slow):
    page.goto(ROW)
    link = table.hold_requests() if is_slow else None
    tap_each(table, "3D")
    double_tap(table, "8D")
    tap_each(table, "3H", "KH")
    if link:
        expect(page.locator(".card.pending")).to_have_count(2)
        link.release()
    table.expect_moves("3D-8D", "3H-KH")


def test_with_one_tap_neither_a_double_tap_nor_a_stray_one_spoils_the_next(table, page, one_tap):
    page.goto(ROW)
    double_tap(table, "KC")
    tap_each(table, "QH", "7D", "AS")
    table.expect_moves("KC-KS", "QH-JH", "AS-AC")


def test_with_one_tap_a_card_on_its_way_is_not_moved_again(table, page, one_tap):
    page.goto(ROW)
    link = table.hold_requests()
    tap_each(table, "5S")
    link.first()
    tap_each(table, "5S")
    link.release()
    table.expect_moves("5S-3S")
    expect(table.note).to_contain_text("before the cards had arrived")


def test_a_change_of_mind_while_a_move_waits_loses_nothing(table, page):
    page.goto(ROW)
    link = table.hold_requests()
    tap_each(table, "9H", "9C", "AD", "7C", "4C", "QH", "JH")
    link.release()
    table.expect_moves("9H-9C", "7C-4C", "QH-JH")
    expect(page.locator("#note.refusal")).to_have_count(0)


def test_a_row_that_has_closed_stays_closed_as_the_answers_come(table, page):
    page.goto(ROW)
    link = table.hold_requests()
    tap_each(table, "9H", "9C", "7C", "4C")
    table.expect_marked(pending=["9H", "7C"])
    table.come_to_rest()
    last = new_game("accordion", 617).position.tops[-1]
    shown = table.centre(last)
    link.first().continue_()
    table.expect_score(51)
    table.expect_at(last, shown)


def test_a_finger_on_its_way_gets_its_card_though_a_late_answer_shifts_the_row(table, page):
    table.open_after(new_game("accordion", 617).play("9H-9C"))
    link = table.hold_requests()
    table.button("Undo").tap()
    expect(table.toast).to_have_text("Still trying…")
    aim = table.centre("QH")
    link.release()
    table.expect_score(52)
    table.come_to_rest()
    eventually(lambda: table.centre("QH") != aim)

    table.tap_at(aim, after=60)
    table.expect_marked(selected=["QH"])


def finger(page):
    session = page.context.new_cdp_session(page)

    def touch(kind, *points):
        touches = [{"id": number, "x": x, "y": y} for number, (x, y) in enumerate(points)]
        session.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": touches})

    return touch


def test_a_king_that_is_put_back_stays(table, page):
    page.goto("/play/five-piles/19")
    touch, (x, y) = finger(page), table.centre("KC")
    for kind, down in (("Start", 0), ("Move", 30), ("Move", 0)):
        touch(kind, (x, y + down))
    touch("End")
    table.play(["5C-8S"], table.tap)
    table.expect_moves("5C-8S")


def test_a_second_finger_on_the_top_bar_ends_a_drag(table, page):
    page.goto("/play/five-piles/19")
    touch, (x, y) = finger(page), table.centre("KC")
    touch("Start", (x, y))
    touch("Move", (x + 60, y + 150))
    expect(table.piece("KC")).to_contain_class("dragged")
    touch("Start", (x + 60, y + 150), (120, 20))
    touch("End")
    table.play(["5C-8S"], table.tap)
    table.expect_moves("5C-8S")


def test_a_mouse_that_slides_just_off_the_stock_deals_nothing(new_table):
    table = new_table(**DESKTOP)
    table.page.goto("/play/five-piles/19")
    box, mouse = table.piece("deal").bounding_box(), table.page.mouse
    mouse.move(box["x"] + 5, box["y"] + 40)
    mouse.down()
    mouse.move(box["x"] - 10, box["y"] + 40)
    mouse.up()
    table.play(["5C-8S"], table.click)
    table.expect_moves("5C-8S")


def pair_above_a_king():
    for number in range(1, 999):
        game = new_game("five-piles", number).play("deal")
        above = {pile[1] for pile in game.position.piles if pile[0][0] == "K"}
        pairs = [move for move in game.position.moves if "-" in move]
        if len(pairs) == 1 and pairs[0][3:] in above:
            return game, pairs[0]
    raise AssertionError


@pytest.mark.parametrize("doubled", [0, 1])
def test_a_double_tap_on_a_pair_spares_the_king_beneath(table, doubled):
    game, pair = pair_above_a_king()
    table.open_after(game)
    points = [table.centre(card) for card in pair.split("-")]
    table.tap_at(points[0], points[doubled], points[1])
    table.expect_moves("deal", pair)


@pytest.mark.parametrize("has_scripts", [True, False])
def test_in_gaps_a_king_goes_into_a_gap_or_by_a_second_tap_away(new_table, has_scripts):
    game = next(filter(None, map(king_and_gap, range(1, 999))))
    to_gap = next(move for move in game.position.moves if move[0] == "K" and "-" in move)
    table = new_table(java_script_enabled=has_scripts)
    table.open_after(game)
    table.play([to_gap], table.tap)
    table.expect_moves(*game.moves, to_gap)
    table.button("Undo").tap()
    table.expect_revision(len(game.moves) + 2)
    table.play([to_gap[:2]], table.tap)
    table.expect_moves(*game.moves, to_gap[:2])


def king_and_gap(number):
    game = new_game("five-piles-gaps", number).play("deal")
    for _ in range(4):
        if any(move[0] == "K" and "-" in move for move in game.position.moves):
            return game
        game = game.play(next((move for move in game.position.moves if "-" in move), "deal"))
    return None


def test_a_pause_that_cannot_be_sent_says_that_the_clock_runs(table, page):
    table.open_after(new_game("five-piles", 19).play("KC"))
    page.context.set_offline(True)
    table.button("Pause").tap()
    expect(table.toast).to_contain_text("not paused yet: the clock is still running")
    page.context.set_offline(False)
    expect(page.get_by_role("heading", name="Paused")).to_be_visible()
    expect(table.toast).to_be_empty()


def test_a_tab_that_you_return_to_catches_up_and_is_otherwise_left_alone(table, page):
    come_back = "document.dispatchEvent(new Event('visibilitychange'))"
    table.open_after(new_game("five-piles", 19).play("KC"))
    table.tap("5C-3D")
    expect(table.note).to_contain_text("not 13")
    table.piece("5C").tap()
    page.evaluate(come_back)
    table.catch_up()
    table.expect_marked(selected=["5C"], target=["8S"])

    table.post(["5C-8S"])
    page.evaluate(come_back)
    table.expect_score(49)


def test_the_controls_work_on_a_translated_page(table, page):
    page.goto(ROW)
    for control in ("#sweeper-button", '#sweepers .ranks [value="9"]'):
        page.evaluate(TRANSLATE)
        page.locator(f"{control} font").last.tap()
    expect(page.locator("#sweeper-button")).to_have_text("Marked: 9")
    eventually(lambda: sorted(table.marked("striped")), ["9C", "9D", "9H", "9S"])

    table.play(["AD-7D", "5S-3S"], table.tap)
    page.evaluate(TRANSLATE)
    link = table.hold_requests()
    page.locator("#undo font").last.tap()
    (page.locator("#restart font").last).tap()
    link.release()
    table.expect_score(52)
