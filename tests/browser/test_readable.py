"""Large print, colours, the stock's side, text at 200%, and menus by keyboard."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.seat import DESKTOP
from tests.browser.test_look import MISPRINTS, WIDE_FONT, overflow, set_font
from tests.browser.waiting import eventually
from tests.games import careless_game, new_game

LOW_CONTRAST = Path(__file__).with_name("low_contrast.js").read_text()
# Width, height and font. Zooming to 200% halves the screen.
USUAL = [(360, 640, 16), (640, 360, 16), (1440, 900, 16)]
DOUBLED = [(360, 640, 32), (640, 360, 32), (1440, 900, 32), (180, 320, 16), (720, 450, 16)]
# The controls that lie under the notice, with the page scrolled to its end.
UNDER_THE_NOTICE = """() => {
    scrollTo(0, document.body.scrollHeight);
    const notice = document.getElementById("toast").getBoundingClientRect();
    return [...document.querySelectorAll("a, button")].filter((control) => {
        const { left, right, top, bottom } = control.getBoundingClientRect();
        const across = Math.min(right, notice.right) - Math.max(left, notice.left);
        const down = Math.min(bottom, notice.bottom) - Math.max(top, notice.top);
        return across > 1 && down > 1 && control.checkVisibility({ visibilityProperty: true });
    }).map((control) => control.id || control.ariaLabel);
}"""


def on_each(page, screens):
    for width, height, font in screens:
        page.set_viewport_size({"width": width, "height": height})
        set_font(page, font)
        yield width, height, font


def choose(page, option):
    page.locator(f'[data-option="{option}"]').dispatch_event("click")


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_large_print_makes_a_rank_far_larger_on_any_screen(page, rules):
    page.goto(f"/play/{rules}/1")
    card = page.locator("[data-card]").first

    def rank_heights():
        height = "(card) => parseFloat(getComputedStyle(card, '::before').height)"
        return [card.evaluate(height) for _ in on_each(page, USUAL)]

    usual = rank_heights()
    choose(page, "large-print")
    eventually(lambda: min(large / small for large, small in zip(rank_heights(), usual, strict=True)) > 1.4)


@pytest.mark.parametrize("rules", ["accordion-traditional", "five-piles"])
def test_the_stock_changes_sides_and_the_cards_keep_their_order(table, page, rules):
    table.open_after(new_game(rules, 1).play("deal"))
    cards = page.locator("button[data-card]")
    for is_left in (False, True):
        for width, *_ in on_each(page, USUAL):
            eventually(lambda: table.centre("deal")[0] < width / 2, is_left)
            eventually(lambda: cards.first.bounding_box()["x"] < cards.last.bounding_box()["x"])
            eventually(lambda: overflow(page), [0, 0])
        choose(page, "stock-left")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_every_colour_keeps_its_contrast(new_table, scheme):
    page = new_table(color_scheme=scheme).page
    page.goto("/play/five-piles/1")
    page.locator("[data-card]").last.evaluate("(card) => card.classList.add('target')")
    colour = "(part) => getComputedStyle(part).backgroundColor"
    for group, part in (("table", "#felt"), ("back", "#stock")):
        seen = set()
        for swatch in page.locator(f'#look [name="{group}"]').all():
            swatch.dispatch_event("click")
            eventually(lambda: page.evaluate(LOW_CONTRAST), [])
            seen.add(page.locator(part).evaluate(colour))
        eventually(lambda: len(seen), 4)

    page.evaluate("document.documentElement.style.setProperty('--felt', 'silver')")
    eventually(lambda: "a label" in str(page.evaluate(LOW_CONTRAST)))


def test_a_players_look_comes_with_the_page_and_needs_no_script(table, page):
    table.open_after(new_game("five-piles", 1))
    table.open_options("Cards and table")
    colours = page.get_by_role("radiogroup", name="Table colour")
    for colour in ("Grey", "Blue"):
        with page.expect_response("/options?*"):
            colours.get_by_label(colour).tap()
    page.reload()
    expect(page.locator('[data-option="table-blue"]')).to_be_checked()

    page.route("**/*.js", lambda route: route.abort())
    page.reload()
    expect(page.locator("#felt")).to_have_css("background-color", "rgb(42, 90, 140)")


def test_the_tables_labels_grow_with_the_text_and_keep_apart(table, page):
    table.open_after(new_game("five-piles", 1).play("deal"))
    page.evaluate(WIDE_FONT)
    sizes = "(labels) => Math.min(...labels.map((label) => parseFloat(getComputedStyle(label).fontSize)))"
    for screen in on_each(page, DOUBLED):
        eventually(lambda: page.locator(".spot, .to-come").evaluate_all(sizes) >= screen[2] * 11 / 16)
        eventually(lambda: (screen, page.evaluate(MISPRINTS)), (screen, []))


@pytest.mark.thorough
@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_the_notice_of_no_connection_covers_no_control(table, page, rules):
    table.open_after(careless_game(rules, 8), 3)
    page.evaluate(WIDE_FONT)
    page.context.set_offline(True)
    table.button("Hint").tap()
    expect(table.toast).to_contain_text("No connection")
    for screen in on_each(page, USUAL + DOUBLED):
        page.evaluate("scrollTo(0, 0)")
        expect(table.toast).to_be_in_viewport(ratio=0.99)
        eventually(lambda: (screen, page.evaluate(UNDER_THE_NOTICE)), (screen, []))


@pytest.mark.thorough
def test_a_reviews_comment_is_whole(table, page):
    table.open_after(careless_game("accordion", 2))
    table.button("Review").click()
    comment = page.locator(".comment.poor").first
    expect(comment).to_be_visible(timeout=60_000)
    page.evaluate(WIDE_FONT)
    is_whole = "(comment) => comment.scrollHeight - comment.clientHeight < 2"
    for screen in on_each(page, USUAL + DOUBLED):
        eventually(lambda: (screen, comment.evaluate(is_whole)), (screen, True))
        eventually(lambda: (screen, page.evaluate(MISPRINTS)), (screen, []))


@pytest.mark.parametrize("typo", ["cards=7H+8X", "deal=6l7"])
def test_the_message_about_a_typo_is_in_sight(page, typo):
    page.goto("/about")
    for _ in on_each(page, USUAL[:2] + DOUBLED[:1]):
        page.goto(f"/choose?{typo}&rules=accordion")
        expect(page.get_by_role("alert")).to_be_in_viewport(ratio=0.99)
        page.keyboard.press("Tab")
        expect(page.locator("[aria-invalid]")).to_be_focused()
        page.goto("/about")


@pytest.mark.parametrize(
    ("button", "sheet"), [("Menu", "menu"), ("New deal", "new-deal"), ("Mark a rank", "sweepers")]
)
def test_tab_goes_round_an_open_sheet(new_table, button, sheet):
    table = new_table(**DESKTOP)
    page = table.page
    page.goto("/play/accordion/1")
    table.button(button).press("Enter")
    stops = page.locator(f"#{sheet} :is(a, button, input, summary):visible")
    stops.first.focus()
    for stop in [*stops.all()[1:], stops.first]:
        page.keyboard.press("Tab")
        expect(stop).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(stops.last).to_be_focused()

    page.keyboard.press("Escape")
    expect(table.button(button)).to_be_focused()
