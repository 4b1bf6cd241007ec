"""The real command, in Chromium. Any script error or breach of the CSP fails the test.

The tests share one server, so one that reads a deal's board needs a deal that no other finishes.
"""

import os
import sqlite3
import warnings
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import Error, expect, sync_playwright

from app.games.warm_up import warm_up
from tests.browser.chromium import launch
from tests.browser.seat import PHONE, Seat
from tests.browser.waiting import PATIENCE_SECONDS, TAP_CLOCK
from tests.servers import running_server

PATIENCE_MILLISECONDS = 1000 * PATIENCE_SECONDS


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        try:
            browser = launch(playwright)
        except Error as error:
            if os.environ.get("CI"):
                raise
            warnings.warn("NO CHROMIUM: THE BROWSER TESTS DID NOT RUN.", stacklevel=1)
            pytest.skip(f"NO CHROMIUM: {error.message.splitlines()[0]}")
        expect.set_options(timeout=PATIENCE_MILLISECONDS)
        yield browser


@pytest.fixture(scope="package")
def database(tmp_path_factory):
    return tmp_path_factory.mktemp("site") / "idle-year.db"


@pytest.fixture
def dawdle(database):
    """Makes a table's game, once begun, five minutes older, so that it is not too fast for a person."""

    def dawdle(table):
        earlier = "UPDATE games SET begun_at = datetime(begun_at, '-5 minutes') WHERE id = ?"
        with closing(sqlite3.connect(database, timeout=20)) as connection, connection:
            assert connection.execute(earlier, [table.page.input_value("#game-id")]).rowcount == 1

    return dawdle


@pytest.fixture(scope="package")
def server(database):
    warm_up()
    with running_server(f"sqlite:///{database}", IDLE_YEAR_RATE_LIMIT="0") as server:
        # The day's deal is given only once the solver has loaded.
        httpx.get(f"{server.url}/api/v1/daily/accordion", timeout=90, trust_env=False).raise_for_status()
        yield server


@pytest.fixture
def new_table(browser, server):
    """A browser profile of its own. The keywords are Playwright's."""
    contexts, faults = [], []

    def new_table(**options):
        options = PHONE | {"base_url": server.url, "service_workers": "block"} | options
        context = browser.new_context(**options)
        context.set_default_timeout(PATIENCE_MILLISECONDS)
        context.add_init_script(TAP_CLOCK)
        context.grant_permissions(["clipboard-read", "clipboard-write"])
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("console", lambda line: "Content Security" in line.text and faults.append(line.text))
        context.on(
            "request", lambda request: options["base_url"] in request.url or faults.append(request.url)
        )
        contexts.append(context)
        return Seat(context.new_page())

    yield new_table
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def table(new_table):
    return new_table()


@pytest.fixture
def page(table):
    return table.page
