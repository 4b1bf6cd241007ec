"""Everything fits the screen, and axe-core finds nothing wrong."""

import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from app.games.rule_sets import RULE_SETS
from tests.browser.seat import DESKTOP, PHONE
from tests.games import best_game, careless_game, new_game

SCREENS = [(360, 640), (390, 844), (640, 360), (844, 390), (768, 1024), (1024, 768), (1440, 900)]
SMALLEST_SCREENS = [(320, 480), (568, 280)]
# The system's font differs from one device to the next. This is as wide as any, whichever fonts are here.
WIDE_FONT = "document.body.style.fontFamily = 'Verdana, DejaVu Sans, monospace'"
BOXES = "(elements) => elements.map((element) => element.getBoundingClientRect().toJSON())"


def overflow(page):
    root = "document.documentElement"
    return page.evaluate(
        f"[{root}.scrollWidth - {root}.clientWidth, {root}.scrollHeight - {root}.clientHeight]"
    )


def ten_deep():
    game = new_game("five-piles", 1)
    for _ in range(9):
        game = game.play("deal")
    return game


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
def test_axe_finds_nothing(new_table, theme, screen):
    table, stranger = (new_table(color_scheme=theme, reduced_motion="reduce", **screen) for _ in range(2))
    page, faults = table.page, {}

    def check(name, page=page):
        violations = Axe().run(page).response["violations"]
        found = [(fault["id"], fault["nodes"][0]["html"]) for fault in violations]
        if found or overflow(page)[0]:
            faults[name] = found or "scrolls sideways"

    table.open_after(best_game("accordion", 1))
    check("won")
    for rules in ("accordion", "five-piles"):
        state = table.open_after(careless_game(rules, 2))
        check(f"{rules}, stuck")
        table.button("Review").click()
        expect(page.locator(".viewer")).to_be_visible()
        check(f"{rules}, review")
    page.goto("/practice")
    check("practice")
    for press in ("Start", "Show me"):
        table.button(press).click()
        expect(table.button(press)).to_have_count(0)
        check(f"practice, after {press}")
    page.goto("/clubs")
    page.get_by_label("The club’s name").fill("Waders")
    table.button("Start the club").click()
    page.wait_for_url("**/members")
    check("a club's members")
    club = page.url.removesuffix("/members")

    page.goto("/play/accordion/3")
    table.button("New deal").click()
    check("grades")
    table.open_after(ten_deep())
    table.button("Hint").click()
    expect(table.button("Use the solver")).to_be_focused()
    check("asking")
    table.button("Not now").click()
    expect(page.locator("#consent")).to_have_count(0)
    table.button("Menu").click()
    check("menu")
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    check("keys")

    addresses = ["/", "/me", "/me/delete", "/daily", "/endgames", "/lesson", "/choose", "/choose?cards=XX"]
    addresses += ["/faq", "/about", "/nowhere", "/transfer", f"/replay/{state['finish']}", "/leaderboard"]
    addresses += ["/leaderboard/accordion", "/leaderboard/accordion/99", "/how-to-play/accordion-long-reach"]
    addresses += ["/how-to-play/five-piles-gaps", *(f"/play/{rules}/{10**20}" for rules in RULE_SETS)]
    addresses += ["/learn/clear-behind", "/learn/choose-a-sweeper/1", "/league/accordion", "/clubs", club]
    addresses += ["/me/recovery", "/me/games", "/welcome", f"/challenge/{state['finish']}"]
    for address in addresses:
        page.goto(address)
        check(address)

    page.goto("/me")
    table.button("Play on another device").click()
    check("transfer link")
    stranger.page.goto(page.get_by_label("Transfer link").input_value())
    expect(stranger.button("Yes, that is me")).to_be_visible()
    check("transfer question", stranger.page)
    stranger.page.goto(f"/replay/{state['finish']}")
    check("replay question", stranger.page)
    stranger.page.goto(f"/challenge/{state['finish']}")
    check("challenge", stranger.page)
    assert faults == {}
