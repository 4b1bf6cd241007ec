"""A proxy's page is never taken for ours, and a slow link does not keep a page from loading."""

import re

import pytest
from playwright.sync_api import expect
from starlette.requests import Request

from app.platform.web import rendering
from tests.browser.seat import reroute
from tests.browser.waiting import eventually, heard
from tests.games import careless_game

FOREIGN = '<main id="revision"><h1>Bad Gateway</h1></main>'
STATUSES = pytest.mark.parametrize("status", [200, pytest.param(502, marks=pytest.mark.thorough)])


def answer_foreign(page, pattern, status, times):
    """Gives the requests that were answered so."""
    answered = []

    def answer(route):
        route.fulfill(status=status, content_type="text/html", body=FOREIGN)
        answered.append(route.request)

    reroute(page, pattern, answer, times)
    return answered


def slow_review(table, later_loads=lambda route: route.continue_()):
    """The review is ready, but the first page of it was made before it was."""
    page = table.page
    state = table.open_after(careless_game("accordion", 4))
    page.request.post(f"/api/v1/games/{state['id']}/review", timeout=120_000)  # The solver may be loading.
    address = f"/review/{state['id']}"
    # Its polls have a query, which tells them from its loads.
    request = Request(
        {"type": "http", "path": address, "query_string": b"moment=1", "headers": [], "server": ("x", 80)}
    )
    html = rendering.render(request, "analysis/review_wait.html", progress=0.5)
    page.route(f"**{address}", later_loads)
    page.route(f"**{address}", lambda route: route.fulfill(content_type="text/html", body=html), times=1)
    return address


@STATUSES
def test_the_tables_header_keeps_what_it_had(table, page, status):
    table.open_after(careless_game("accordion", 5))
    record = page.locator("#record").inner_html()
    answered = answer_foreign(page, "**/table/record?*", status, 2)

    def is_answered_twice():  # The second is sent only once the first has been dealt with.
        page.dispatch_event("#game", "table:returned")
        return len(answered) == 2

    eventually(is_answered_twice)
    eventually(page.locator("#record").inner_html, record)


@STATUSES
def test_a_move_is_sent_again(table, page, status):
    page.goto("/play/five-piles/1")
    answered = answer_foreign(page, "/table/move", status, 2)
    table.tap("deal")
    table.expect_moves("deal")
    heard(page, lambda: len(answered), 2)


@STATUSES
def test_a_reviews_progress_is_asked_for_again(table, page, status):
    address = slow_review(table)
    answered = answer_foreign(page, re.compile("moment=1"), status, 2)
    page.goto(address)
    expect(page.locator("#open-review")).to_be_visible()
    heard(page, lambda: len(answered), 2)


def test_a_finished_review_loads_once_however_slowly(table, page):
    loads = []

    def never_arrive(route):
        loads.append(route.request)
        route.fulfill(status=204)  # The old page stays, as it does while a slow one loads.

    address = slow_review(table, never_arrive)
    page.clock.install()
    page.goto(address)
    heard(page, lambda: len(loads), 1)
    page.evaluate("() => { window.asked = 0; window.fetch = () => new Promise(() => asked++); }")
    page.clock.run_for(2000)  # Four polls' time.
    eventually(lambda: (page.evaluate("asked"), len(loads)), (0, 1))


@STATUSES
def test_a_name_is_not_called_saved(table, page, status):
    page.goto("/me")
    answer_foreign(page, "**/me/name", status, 1)
    page.locator("#name").fill("Heron")
    page.keyboard.press("Enter")
    expect(page.locator("body")).to_contain_text("Your name is saved.")
    expect(page.locator("#name")).to_have_value("Heron")
