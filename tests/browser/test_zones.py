"""First pages, asked for before the server knows the browser's time zone."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser.test_friends import SET_DATE, server  # noqa: F401  The one whose clock can be set.
from tests.browser.waiting import COME_TO_REST, heard, open_fully
from tests.daily.dailies import LOS_ANGELES, TOKYO, Person
from tests.visitor import Visitor

NOW = datetime(2026, 3, 12, 4, 17, tzinfo=UTC)  # 21:17 on the 11th in Los Angeles, and 13:17 in Tokyo.


@pytest.fixture
def newcomer(new_table, server):  # noqa: F811
    def newcomer(zone):
        server.clock.now = NOW
        page = new_table(timezone_id=zone).page
        page.add_init_script(SET_DATE % NOW.isoformat())
        page.loads = []
        page.on("request", lambda request: request.is_navigation_request() and page.loads.append(request.url))
        return page

    return newcomer


def test_a_challenge_of_todays_deal_is_todays_on_an_evening_in_the_west(newcomer, server):  # noqa: F811
    page = newcomer(LOS_ANGELES)
    with Visitor(base_url=server.url, trust_env=False, timeout=90) as web:
        finish = web.finish(Person(web, server.clock, "Wren", LOS_ANGELES).game())["finish"]
    page.goto(f"/challenge/{finish}")
    expect(page.locator("#note")).to_contain_text("Today’s daily")


def test_a_countdown_is_to_the_visitors_own_midnight(newcomer):
    page = newcomer(TOKYO)
    page.goto("/daily")
    expect(page.locator("count-down")).to_have_text("10 h 43 min")


def test_a_link_by_way_of_another_site_opens_the_visitors_own_day(newcomer, server):  # noqa: F811
    page, shortener = newcomer(LOS_ANGELES), f"http://localhost:1/?to={server.url}"
    leads_on = {"status": 302, "headers": {"location": f"{server.url}/daily/puzzle"}}
    page.route("http://localhost:1/**", lambda route: route.fulfill(**leads_on))
    page.goto(shortener)
    expect(page).to_have_url(f"{server.url}/daily/puzzle/2026-03-11")


@pytest.mark.parametrize(("zone", "address"), [(TOKYO, "/"), (LOS_ANGELES, "/about")])
def test_a_page_that_would_read_the_same_is_loaded_once(newcomer, zone, address):
    page = newcomer(zone)
    open_fully(page, address)
    heard(page, lambda: len(page.loads), 1)


def test_a_dated_link_keeps_its_date(newcomer):
    page = newcomer(LOS_ANGELES)
    page.goto("/daily/puzzle/2026-03-12")
    expect(page.locator("#note")).to_contain_text("This is tomorrow’s puzzle")


def test_a_crawler_that_forgets_its_cookies_asks_again_only_once(newcomer):
    page = newcomer(LOS_ANGELES)
    page.add_init_script("document.cookie = 'idle_year_zone=; Max-Age=0; Path=/'")
    page.goto("/daily")
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0].type === 'reload'")
    page.wait_for_function("() => document.readyState === 'complete'")  # Its scripts have run again.
    page.evaluate(COME_TO_REST)
    heard(page, lambda: len(page.loads), 2)
