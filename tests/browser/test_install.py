"""The site can be kept on a home screen, and is polite when it cannot be reached."""

import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from tests.browser.seat import PHONE, Seat
from tests.browser.waiting import eventually
from tests.games import careless_game
from tests.servers import running_server

KEPT = """async () => {
    const [name, ...others] = await caches.keys();
    const requests = await (await caches.open(name)).keys();
    return [...others, ...requests.map(({ url }) => url.split("/").at(-1))].sort();
}"""


def manifest_of(page):
    return page.request.get(page.locator('[rel="manifest"]').get_attribute("href")).json()


def test_the_manifest_is_sound_and_its_icons_are_their_size(page):
    page.goto("/")
    eventually(lambda: page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"], [])
    icons = {icon["src"]: icon["sizes"] for icon in manifest_of(page)["icons"]}
    icons[page.locator('[rel="apple-touch-icon"]').get_attribute("href")] = "180x180"

    def size_of(address):
        return "{}x{}".format(*Image.open(io.BytesIO(page.request.get(address).body())).size)

    eventually(lambda: (len(icons), {address: size_of(address) for address in icons}), (4, icons))


@pytest.mark.thorough
def test_offline_there_is_an_apology_and_never_an_old_table(browser, sqlite_url):
    with running_server(sqlite_url) as server:
        page = browser.new_page(base_url=server.url, **PHONE)
        table = Seat(page)
        table.open_after(careless_game("accordion", 8), 3)
        page.evaluate("async () => void (await navigator.serviceWorker.ready)")
        page.reload()
        table.expect_score(49)
        eventually(lambda: page.evaluate(KEPT), ["offline.css", "offline.js", "offline?lang=en"])

    page.reload()
    expect(page.get_by_role("heading")).to_have_text("No connection")
    expect(page.locator("body")).to_have_css("background-color", "rgb(35, 96, 77)")
    eventually(lambda: Axe().run(page).response["violations"], [])

    with running_server(sqlite_url, port=int(server.url.rpartition(":")[2])):
        table.link("Try again").tap()
        table.expect_score(49)
    page.close()


def test_an_app_with_its_own_cookies_offers_to_bring_the_player_over(new_table):
    browser, app = new_table(), new_table()
    browser.open_after(careless_game("accordion", 8), 3)
    start = manifest_of(browser.page)["start_url"]
    browser.page.goto("/me")
    browser.button("Play on another device").tap()

    app.page.goto(start)
    eventually(lambda: Axe().run(app.page).response["violations"], [])
    app.page.get_by_label("paste the link").fill(browser.page.get_by_label("Transfer link").input_value())
    app.button("Next").tap()
    app.button("Yes, that is me").tap()
    app.page.wait_for_url("**/me*")

    app.page.goto(start)
    expect(app.link("Resume Accordion")).to_be_visible()
