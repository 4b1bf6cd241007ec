"""Everything fits the screen, and axe-core finds nothing wrong."""

import io
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT
from PIL import Image

from tests.browser.seat import DESKTOP, PHONE
from tests.browser.tour import every_page, ten_deep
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
        assert overflow(page) == [0, 0], (width, height)
        for box in page.locator("[data-card], #stock, .controls .tool").evaluate_all(BOXES):
            assert min(box["width"], box["height"]) >= least, (width, height)
            assert 0 <= box["left"] <= box["right"] <= width, (width, height)


@pytest.mark.parametrize(
    "address", ["/", "/daily", "/leaderboard", "/how-to-play/accordion-long-reach", "/lesson"]
)
def test_no_width_scrolls_sideways(page, address):
    page.goto(address)
    page.evaluate(WIDE_FONT)
    for width in (320, 360, 480, 568, 640, 667, 700, 740, 768, 900):
        page.set_viewport_size({"width": width, "height": 600})
        assert overflow(page)[0] == 0, width


@pytest.mark.parametrize("preferred", ["light", "dark"])
def test_forced_dark_mode_leaves_black_and_red_on_pale_cards(new_table, preferred):
    page = new_table(color_scheme=preferred).page
    page.context.new_cdp_session(page).send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    page.goto("/play/accordion/1", wait_until="networkidle")
    for card, ink in (("KS", (30, 34, 41)), ("KH", (207, 46, 37))):
        face = Image.open(io.BytesIO(page.locator(f'[data-card="{card}"]').screenshot())).convert("RGB")
        (_, paper), *others = sorted(face.getcolors(10_000), reverse=True)
        assert min(paper) > 180
        assert ink in [colour for count, colour in others if count > 50]


def test_a_desktop_shows_four_lines_of_thirteen(new_table):
    page = new_table(**DESKTOP).page
    page.goto("/play/accordion/1")
    tops = [box["top"] for box in page.locator("[data-card]").evaluate_all(BOXES)]
    assert [tops.count(top) for top in sorted(set(tops))] == [13] * 4


@pytest.mark.parametrize(("theme", "screen"), [("light", PHONE), ("dark", DESKTOP)])
def test_every_page_passes_axe_and_fits_a_phone_in_a_large_font(new_table, theme, screen):
    table, stranger = (new_table(color_scheme=theme, reduced_motion="reduce", **screen) for _ in range(2))
    faults = {}
    for name, page in every_page(table, stranger):
        found = violations(page, None if screen is PHONE else RULES_OF_LOOK)
        if screen is PHONE:
            found += misprints_in_large_fonts(page)
        if found or overflow(page)[0]:
            faults[name] = found or "scrolls sideways"
    assert faults == {}


def violations(page, rules=None):
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"{AXE_SCRIPT}\n;0")
    return page.evaluate(VIOLATIONS, rules)


def test_violations_are_noticed(page):
    page.goto("/about")
    page.locator("main p").first.evaluate("(p) => (p.style.cssText = 'color: #555; background: #888')")
    page.evaluate("document.documentElement.removeAttribute('lang')")
    assert dict(violations(page)).keys() == {"color-contrast", "html-has-lang"}
    assert dict(violations(page, RULES_OF_LOOK)).keys() == {"color-contrast"}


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
    sizes = []
    for pixels in (16, 24, 32):
        set_font(page, pixels)
        sizes.append(page.locator("#undo").evaluate("(undo) => parseFloat(getComputedStyle(undo).fontSize)"))
    assert sizes == pytest.approx([sizes[0] * times for times in (1, 1.5, 2)])


def test_misprints_are_noticed(page):
    page.route("**/large-type.css", lambda route: route.fulfill(content_type="text/css", body=""))
    page.goto("/play/accordion-long-reach/1")
    set_font(page, 32)
    assert "overprinted" in {fault.partition(":")[0] for fault in page.evaluate(MISPRINTS)}
