"""Three friends, one of them on a link that fails, go through a race and a rematch."""

import pytest
from playwright.sync_api import expect

from tests.browser.bad_link import bad_link
from tests.browser.waiting import eventually


def game_of(table):
    return table.page.request.get(f"/api/v1/games/{table.page.input_value('#game-id')}").json()


def move(table):
    revision = (game := game_of(table))["revision"]
    table.tap(game["legal_moves"][0])
    table.expect_revision(revision + 1)


def play_out(table, server):
    """Past the page, and past a bad link too."""
    game = game_of(table)
    while game["legal_moves"]:
        body = {"move": game["legal_moves"][0], "revision": game["revision"]}
        game = table.page.request.post(f"{server.url}/api/v1/games/{game['id']}/moves", data=body).json()
    return game


def dealt(tables):
    """The cards, once everyone has the same before them."""
    for table in tables:
        table.expect_score(52)
    [piles] = {str(game_of(table)["piles"]) for table in tables}
    return piles


@pytest.mark.thorough
def test_a_race_and_a_rematch(new_table, server):
    fates = [
        "answer lost",
        "sent again later",
        "request lost",
        "bad gateway",
        "answer cut",
        "fine",
        "answer lost",
    ]
    with bad_link(server.url, seed=3, first_fates=fates, spoils=("/live?", "/strip?")) as link:
        wren, vole = (new_table(reduced_motion="reduce") for _ in range(2))
        newt = new_table(base_url=link.url, reduced_motion="reduce")
        everyone = [wren, vole, newt]

        wren.page.goto("/play/accordion/1")
        wren.button("New deal").tap()
        wren.page.locator("#new-deal").get_by_role("button", name="Race").tap()
        wren.page.get_by_role("textbox", name="Your name").fill("Wren")
        wren.button("Save").tap()
        expect(wren.button("Save")).to_be_hidden()
        wren.button("Invite").tap()
        expect(wren.toast).to_contain_text("Link copied")
        race = wren.page.evaluate("navigator.clipboard.readText()").removeprefix(server.url)

        for table, name in ((vole, "Vole"), (newt, "Newt")):
            table.page.goto(race)
            expect(table.page.locator("h1")).to_have_text("Race Wren at Accordion")
            table.page.get_by_role("textbox", name="Your name").fill(name)
            table.button("Join the race").dblclick()
            expect(table.page.get_by_text("You are in.")).to_be_visible()
        expect(wren.page.locator("#racers li")).to_have_text(["Wren host", "Vole", "Newt"])
        wren.button("Start the race").tap()
        first_cards = dealt(everyone)

        move(newt), move(newt), move(vole)
        expect(wren.page.locator("#racers")).to_have_text("3rd of 3 Newt 50 Vole 51")
        expect(newt.page.locator("#racers")).to_have_text("1st of 3 Vole 51 Wren 52")

        vole.page.context.set_offline(True)  # As a phone that sleeps.
        score = play_out(newt, server)["score"]
        expect(newt.page.locator("h1")).to_have_text(f"Your score: {score} piles")
        expect(newt.page.locator(".standings progress")).to_have_count(2)
        vole.page.context.set_offline(False)
        expect(vole.page.locator("#racers .finished")).to_have_text(f"Newt {score}, finished")

        for table in (wren, vole):
            table.button("Give up").tap()
            table.page.locator("#ask .primary").tap()
        for table, verdict in zip(everyone, ("Newt wins", "Newt wins", "You win"), strict=True):
            expect(table.page.locator("h1")).to_have_text(verdict)
            expect(table.page.locator(".standings .player")).to_have_text(["Newt", "Vole", "Wren"])
        wren.link("Replay of Newt").tap()
        wren.button("Watch").tap()
        expect(wren.page.locator("h1")).to_have_text(f"{score} piles, by Newt")
        wren.link("Back to the race").tap()
        expect(wren.button("Rematch")).to_be_visible()

        vole.button("Rematch").tap()
        expect(vole.page.locator("#racers [data-seat]")).to_have_count(3)
        vole.button("Start the race").tap()
        eventually(lambda: dealt(everyone) != first_cards)
        move(newt)
        expect(wren.page.locator("#racers [data-seat]").first).to_have_text("Newt 51")
        newt.page.goto("about:blank")  # Or it would go on asking a link that has closed.
    eventually(lambda: len(link.dealt) > 4)


def test_start_takes_no_tap_that_was_meant_for_the_page_before(new_table):
    host = new_table(reduced_motion="reduce")
    race = host.page.request.post("/api/v1/races", data={"rules": "accordion"}).json()["id"]
    # Holds the page at the moment of its arrival.
    session = host.page.context.new_cdp_session(host.page)
    session.send("Animation.setPlaybackRate", {"playbackRate": 0})
    host.page.goto(f"/race/{race}")
    start = host.button("Start the race")
    expect(start).to_have_css("pointer-events", "none")
    session.send("Animation.setPlaybackRate", {"playbackRate": 1})
    start.tap()
    expect(host.page.locator("h1")).not_to_contain_text("Race:")
