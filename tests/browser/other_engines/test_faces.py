"""Every card's rank corner, pips and portrait are drawn as Chromium draws them."""

import io

import pytest
from PIL import Image, ImageChops, ImageFilter

from tests.browser.other_engines.drivers import PIXEL_DENSITY, resize
from tests.browser.waiting import eventually, open_fully

pytestmark = pytest.mark.thorough

ALL_CARDS = "/play/accordion/1"
# Each gives the ranks a size that WebKit rounds down. The last has room for pips and portraits.
SCREENS = [(380, 680), (667, 375), (1440, 900)]
BOXES = """Object.fromEntries([...document.querySelectorAll("[data-card]")].map((card) => {
    const { left, top, right, bottom } = card.getBoundingClientRect();
    return [card.dataset.card, [left, top, right, bottom]];
}))"""

EDGE = 3  # Left out, with the felt that shows round the corners. In CSS pixels, like the next.
DRIFT = 1.5  # Browsers round positions differently.
MOST_STRAY_PIXELS = 3


def faces(screenshot, boxes):
    screen = Image.open(io.BytesIO(screenshot)).getchannel("G")  # In which both red and black are dark.
    inward = (EDGE, EDGE, -EDGE, -2 * EDGE)
    return {
        card: screen.crop([round((side + by) * PIXEL_DENSITY) for side, by in zip(box, inward, strict=True)])
        for card, box in boxes.items()
    }


def stray_ink(face, other):
    """How many pixels are dark in one face with no trace of ink near that place in the other."""
    dark = face.point(lambda light: 255 * (light < 110))
    traces = other.point(lambda light: 255 * (light < 200))
    spread = traces.filter(ImageFilter.BoxBlur(round(DRIFT * PIXEL_DENSITY)))  # Far quicker than MaxFilter.
    near_traces = spread.point(lambda ink: 255 * (ink > 0))
    return ImageChops.subtract(dark, near_traces).histogram()[255]


def misdrawn(ours, chromiums):
    strays = {
        card: stray_ink(face, ours[card]) + stray_ink(ours[card], face) for card, face in chromiums.items()
    }
    return {card: count for card, count in strays.items() if count > MOST_STRAY_PIXELS}


@pytest.fixture(scope="module")
def in_chromium(browser, site):
    drawn = {}
    with browser.new_page(device_scale_factor=PIXEL_DENSITY) as page:
        for width, height in SCREENS:
            page.set_viewport_size({"width": width, "height": height})
            open_fully(page, site + ALL_CARDS)
            drawn[width, height] = faces(page.screenshot(), page.evaluate(BOXES))
    return drawn


@pytest.mark.parametrize("screen", SCREENS, ids=str)
def test_faces_match_chromiums(driver, site, in_chromium, screen):
    eventually(lambda: len(in_chromium[screen]), 52)
    resize(driver, *screen)
    driver.get(site + ALL_CARDS)

    def faults():
        ours = faces(driver.get_screenshot_as_png(), driver.execute_script(f"return {BOXES}"))
        return misdrawn(ours, in_chromium[screen])

    eventually(faults, {})
