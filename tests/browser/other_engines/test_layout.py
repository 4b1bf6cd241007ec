"""What browsers have been seen to lay out differently."""

import pytest

from tests.browser.other_engines.drivers import resize, wait_for
from tests.browser.waiting import eventually

pytestmark = pytest.mark.thorough

OVERFLOW = """const root = document.documentElement;
return [root.scrollWidth - root.clientWidth, root.scrollHeight - root.clientHeight]"""

# A name is put in a line of text, as on a board or in a heading.
NAME_ABOVE_THE_LINE = """const line = document.createElement("p");
line.innerHTML = "<span>Won by</span> <bdi><span>Calm Lark</span></bdi>";
document.querySelector("main").append(line);
const [words, name] = [...line.querySelectorAll("span")].map((span) => span.getBoundingClientRect());
return words.bottom - name.bottom"""

MARGINS_IN_PANEL = """const table = document.querySelector(".panel table");
const [inner, outer] = [table, table.closest(".panel")].map((box) => box.getBoundingClientRect());
return [inner.left - outer.left, outer.right - inner.right]"""


def test_a_calendar_fills_its_panel_evenly(driver, site):
    resize(driver, 375, 667)
    driver.get(f"{site}/daily")

    def is_even():
        left, right = driver.execute_script(MARGINS_IN_PANEL)
        return 0 < left < 16 and right == pytest.approx(left, abs=1)

    eventually(is_even)


def test_a_name_sits_on_its_line(driver, site):
    driver.get(f"{site}/leaderboard")
    wait_for(driver, NAME_ABOVE_THE_LINE, pytest.approx(0, abs=0.5))


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
@pytest.mark.parametrize("screen", [(320, 480), (568, 280)], ids=str)
def test_the_table_fits_the_smallest_screens(driver, site, rules, screen):
    resize(driver, *screen)
    driver.get(f"{site}/play/{rules}/2")
    wait_for(driver, OVERFLOW, [0, 0])
