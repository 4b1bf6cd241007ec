"""Everything fits the screen, and axe-core finds nothing wrong."""

import io
from collections import Counter
from functools import partial
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from PIL import Image

from tests.browser.seat import DESKTOP, PHONE
from tests.browser.tour import every_page, ten_deep
from tests.browser.waiting import COME_TO_REST, eventually
from tests.games import new_game

SCREENS = [(360, 640), (390, 844), (640, 360), (844, 390), (768, 1024), (1024, 768), (1440, 900)]
SMALLEST_SCREENS = [(320, 480), (568, 280)]
# The system's font differs from one device to the next. This is as wide as any, whichever fonts are here.
WIDE_FONT = "document.body.style.fontFamily = 'Verdana, DejaVu Sans, monospace'"
MISPRINTS = Path(__file__).with_name("misprints.js").read_text()
BOXES = "(elements) => elements.map((element) => element.getBoundingClientRect().toJSON())"
# Axe's whole report is slow to send to Python.
VIOLATIONS = """async (runOnly) => {
    const options = { resultTypes: ["violations"], selectors: false, ...(runOnly && { runOnly }) };
    return (await axe.run(options)).violations.map(({ id, nodes }) => [id, nodes[0].html]);
}"""
# The markup is the same on every screen. These go by its colours and by what of it shows.
RULES_OF_LOOK = [
    "color-contrast",
    "link-in-text-block",
    "scrollable-region-focusable",
    "button-name",
    "link-name",
    "heading-order",
    "page-has-heading-one",
]


def overflow(page):
    root = "document.documentElement"
    return page.evaluate(
        f"[{root}.scrollWidth - {root}.clientWidth, {root}.scrollHeight - {root}.clientHeight]"
    )


@pytest.mark.parametrize("game", [new_game("accordion", 1), ten_deep()], ids=["accordion", "five-piles"])
def test_the_fullest_table_fits_every_screen(table, page, game):
    table.open_after(game)
    page.evaluate(WIDE_FONT)
    for width, height in SCREENS + SMALLEST_SCREENS:
        least = 44 if (width, height) in SCREENS else 36
        page.set_viewport_size({"width": width, "height": height})
        eventually(lambda: (width, overflow(page), misfits(page, least, width)), (width, [0, 0], []))


def misfits(page, least, width):
    """The boxes of whatever is too small to tap, or off the side of the screen."""
    boxes = page.locator("[data-card], #stock, .controls .tool").evaluate_all(BOXES)
    return [
        box
        for box in boxes
        if min(box["width"], box["height"]) < least or box["left"] < 0 or box["right"] > width
    ]


@pytest.mark.parametrize(
    "address", ["/", "/daily", "/leaderboard", "/how-to-play/accordion-long-reach", "/lesson"]
)
def test_no_width_scrolls_sideways(page, address):
    page.goto(address)
    page.evaluate(WIDE_FONT)
    for width in (320, 360, 480, 568, 640, 667, 700, 740, 768, 900):
        page.set_viewport_size({"width": width, "height": 600})
        eventually(lambda: (width, overflow(page)[0]), (width, 0))


@pytest.mark.parametrize("preferred", ["light", "dark"])
def test_forced_dark_mode_leaves_black_and_red_on_pale_cards(new_table, preferred):
    page = new_table(color_scheme=preferred).page
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    page.goto("/play/accordion/1")

    def is_on_pale_paper(card, ink):
        face = Image.open(io.BytesIO(page.locator(f'[data-card="{card}"]').screenshot())).convert("RGB")
        (_, paper), *others = sorted(face.getcolors(10_000), reverse=True)
        return min(paper) > 180 and ink in [colour for count, colour in others if count > 50]

    eventually(lambda: is_on_pale_paper("KS", (30, 34, 41)))
    eventually(lambda: is_on_pale_paper("KH", (207, 46, 37)))


def test_a_desktop_shows_four_lines_of_thirteen(new_table):
    page = new_table(**DESKTOP).page
    page.goto("/play/accordion/1")
    cards = page.locator("[data-card]")
    eventually(lambda: list(Counter(box["top"] for box in cards.evaluate_all(BOXES)).values()), [13] * 4)


@pytest.mark.thorough
@pytest.mark.parametrize(("theme", "screen"), [("light", PHONE), ("dark", DESKTOP)])
def test_every_page_passes_axe_and_fits_a_phone_in_a_large_font(new_table, theme, screen):
    table, stranger = (new_table(color_scheme=theme, reduced_motion="reduce", **screen) for _ in range(2))
    faults = {}
    for name, page in every_page(table, stranger):
        page.evaluate(COME_TO_REST)
        found = violations(page, None if screen is PHONE else RULES_OF_LOOK)
        if screen is PHONE:
            found += misprints_in_large_fonts(page)
        else:
            found += page.evaluate(MISPRINTS)
        if found or overflow(page)[0]:
            faults[name] = found or "scrolls sideways"
    assert faults == {}  # noqa: S101  Each page was read at rest.


def violations(page, rules=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{AXE_SCRIPT}\n;0")
    return page.evaluate(VIOLATIONS, rules)


def test_violations_are_noticed(page):
    page.goto("/about")
    page.locator("main p").first.evaluate("(p) => (p.style.cssText = 'color: #555; background: #888')")
    page.evaluate("document.documentElement.removeAttribute('lang')")
    eventually(lambda: dict(violations(page)).keys(), {"color-contrast", "html-has-lang"})
    eventually(lambda: dict(violations(page, RULES_OF_LOOK)).keys(), {"color-contrast"})


def set_font(page, pixels):
    """The browser's own setting."""
    sizes = {"standard": pixels, "fixed": pixels}
    session = page.context.new_cdp_session(page)
    session.send("Page.setFontSizes", {"fontSizes": sizes})
    page.wait_for_function(f"() => getComputedStyle(document.body).fontSize == '{pixels}px'")


def misprints_in_large_fonts(page):
    page.evaluate(WIDE_FONT)
    found = []
    for pixels in (32, 24):
        set_font(page, pixels)
        found += [f"at {pixels} px, {fault}" for fault in page.evaluate(MISPRINTS)[:5]]
    set_font(page, 16)
    return found


def test_the_toolbars_labels_grow_with_the_font(page):
    page.goto("/play/accordion/1")
    size = partial(page.locator("#undo").evaluate, "(undo) => parseFloat(getComputedStyle(undo).fontSize)")
    usual = size()
    for pixels in (24, 32):
        set_font(page, pixels)
        eventually(size, pytest.approx(usual * pixels / 16))


def test_misprints_are_noticed(page):
    page.route("**/large-type.css", lambda route: route.fulfill(content_type="text/css", body=""))
    page.goto("/play/accordion-long-reach/1")
    set_font(page, 32)
    eventually(lambda: "overprinted" in {fault.partition(":")[0] for fault in page.evaluate(MISPRINTS)})
