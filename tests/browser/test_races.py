"""A race's lobby. test_three_friends.py goes through whole races."""

import pytest
from playwright.sync_api import expect

from tests.browser.waiting import eventually


def test_the_host_saves_a_name_and_a_double_tap_removes_only_one(new_table):
    host, *guests = (new_table(reduced_motion="reduce") for _ in range(3))
    host.page.goto("/play/accordion/1")
    host.button("New deal").tap()
    host.page.locator("#new-deal").get_by_role("button", name="Race").tap()
    host.page.get_by_role("textbox", name="Your name").fill("Wren")
    host.button("Save").tap()
    expect(host.button("Save")).to_be_hidden()
    for guest, name in zip(guests, ("Rude", "Vole"), strict=True):
        guest.page.goto(host.page.url)
        guest.page.get_by_role("textbox", name="Your name").fill(name)
        guest.button("Join the race").tap()
        expect(host.button(f"Remove {name}")).to_be_visible()

    host.double_click(host.button("Remove Rude"))
    expect(guests[0].page.locator("h1")).to_have_text("The host has removed you")
    expect(host.page.locator("#racers .player")).to_have_text(["Wren", "Vole"])


@pytest.mark.thorough
def test_a_casual_game_after_a_race_has_neither_its_heading_nor_its_strip(table):
    race = table.page.request.post("/api/v1/races", data={"rules": "accordion"}).json()["id"]
    table.page.goto(f"/race/{race}")
    table.page.get_by_role("textbox", name="Your name").fill("Heron")
    table.button("Start the race").tap()
    expect(table.page.locator("header")).to_contain_text("Race")
    table.button("Give up").tap()
    table.page.locator("#ask .primary").tap()
    expect(table.page.locator(".standings .player")).to_have_text("Heron")
    table.link("My game and its review").tap()
    table.button("Restart").tap()
    expect(table.page.locator("header .title")).to_contain_text("Deal")
    expect(table.page.locator(".strip")).to_have_count(0)


def test_start_takes_no_tap_that_was_meant_for_the_page_before(new_table):
    host = new_table()
    race = host.page.request.post("/api/v1/races", data={"rules": "accordion"}).json()["id"]
    host.page.goto(f"/race/{race}")
    start = host.button("Start the race")
    x, y = host.centre(start)
    host.page.evaluate(
        "(spot) => localStorage.setItem('last tap', JSON.stringify(spot))", {"clientX": x, "clientY": y}
    )
    host.page.reload()
    start.evaluate(
        "(button) => button.form.addEventListener('submit', () => (window.starts = (window.starts ?? 0) + 1))"
    )
    host.tap_at((x, y), after=350)
    eventually(lambda: host.page.evaluate("window.starts ?? 0"), 0)
    start.tap()
    expect(host.page.locator("h1")).not_to_contain_text("Race:")


@pytest.mark.thorough
@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_a_racer_has_the_tables_files_before_the_countdown_ends(table, rules):
    race = table.page.request.post("/api/v1/races", data={"rules": rules}).json()["id"]
    table.page.goto(f"/race/{race}")
    table.page.request.post(f"/api/v1/races/{race}/start")
    table.page.wait_for_selector("#felt .card")
    # Whether each file of the table came over the network.
    downloads = """() => Object.fromEntries(performance.getEntriesByType("resource")
        .filter(({ name }) => name.includes("/static/"))
        .map(({ name, transferSize }) => [name.split("/").pop(), transferSize > 0]))"""
    eventually(lambda: {"site.js", "table.css", "ranks.svg"} <= table.page.evaluate(downloads).keys())
    eventually(lambda: [name for name, is_new in table.page.evaluate(downloads).items() if is_new], [])
