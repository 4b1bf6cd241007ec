"""A shared deal, a race and two rematches, on two workers. Vole wanders off, and Newt's link fails."""

import pytest
from playwright.sync_api import expect

from app.games.warm_up import warm_up
from tests.browser.bad_link import bad_link
from tests.browser.waiting import eventually
from tests.games import careless_game
from tests.servers import running_server

FATES = ["answer lost", "sent again later", "request lost", "bad gateway", "answer cut", "answer lost"]
OUT_OF_SIGHT = "Object.defineProperty(document, 'hidden', { value: true })"


@pytest.fixture
def server(database_url):
    warm_up()
    with running_server(database_url, workers=2, IDLE_YEAR_RATE_LIMIT="0") as server:
        yield server


def heading(table):
    return table.page.locator("h1")


def racers(table):
    return table.page.locator("#racers")


def give_name(table, name):
    table.page.get_by_role("textbox", name="Your name").fill(name)
    table.button("Save").tap()


def copied_path(table, server):
    expect(table.toast).to_contain_text("Link copied")
    return table.page.evaluate("navigator.clipboard.readText()").removeprefix(server.url)


def move(table):
    table.play(table.stored()["legal_moves"][:1], table.tap)


def play_out(table, server, moves=None):
    """Past the page, and past a bad link too. Gives the score."""
    game = table.stored()
    while game["legal_moves"]:
        chosen = moves[len(game["moves"])] if moves else game["legal_moves"][0]
        body = {"move": chosen, "revision": game["revision"]}
        game = table.page.request.post(f"{server.url}/api/v1/games/{game['id']}/moves", data=body).json()
    return game["score"]


def give_up(table):
    table.button("Give up").tap()
    table.page.locator("#ask .primary").tap()


def start(host, everyone):
    """The button has this name only while all three are there. Gives the cards that they all get."""
    expect(racers(host).locator("li")).to_have_count(3)
    host.button("Start the race").tap()
    for table in everyone:
        expect(table.page.locator(".strip .own-rank")).to_have_text("1st of 3")
        table.expect_score(52)
    [piles] = {str(table.stored()["piles"]) for table in everyone}
    return piles


def share_a_deal(wren, vole, newt, server):
    games = sorted(
        (careless_game("accordion", 6, seed) for seed in range(12)), key=lambda game: game.outcome.score
    )
    newts, wrens, voles = games[0], games[6], games[-1]
    wren.page.goto("/play/accordion/6")
    wren.play(wrens.moves[:1], wren.tap)
    wren.button("Share").tap()
    give_name(wren, "Wren")
    link = copied_path(wren, server)
    expect(wren.page).to_have_url("/play/accordion/6")

    for table, game in ((vole, voles), (newt, newts)):
        table.page.goto(link)
        expect(heading(table)).to_have_text("Beat Wren")
        table.button("Skip").tap()
        table.play(game.moves[:3], table.tap)
    for table, game in ((newt, newts), (vole, voles), (wren, wrens)):
        play_out(table, server, game.moves)

    best, middle, worst = (game.outcome.score for game in (newts, wrens, voles))
    for table, verdict in (
        (newt, f"You beat Wren, {best} to {middle}"),
        (vole, f"Wren beat you, {middle} to {worst}"),
    ):
        table.page.reload()
        expect(table.page.locator("#result")).to_contain_text(verdict)
    wren.page.goto("/")
    expect(wren.page.locator("#news p")).to_contain_text([f"beat you, {best} to {middle}", "You beat"])
    wren.link("See the news under Friends").tap()
    expect(wren.link("Compare")).to_have_count(2)


def gather(wren, vole, newt, server):
    wren.button("Race at Accordion").tap()
    wren.button("Invite").tap()
    link = copied_path(wren, server)
    for table, name in ((vole, "Vole"), (newt, "Newt")):
        table.page.goto(link)
        expect(heading(table)).to_have_text("Race Wren at Accordion")
        table.page.get_by_role("textbox", name="Your name").fill(name)
        table.double_click(table.button("Join the race"))
        expect(table.page.get_by_text("You are in.")).to_be_visible()
    vole.page.locator("#race").get_by_role("link", name="How to play").tap()
    expect(racers(vole)).to_contain_text("Your race has not started yet.")
    return link


def race(wren, vole, newt, server):
    move(newt), move(newt), move(vole)
    expect(racers(wren)).to_have_text("3rd of 3 Newt 50 Vole 51")
    expect(racers(newt)).to_have_text("1st of 3 Vole 51 Wren 52")

    vole.page.context.set_offline(True)  # As a phone that sleeps.
    score = play_out(newt, server)
    expect(heading(newt)).to_have_text(f"Your score: {score} piles")
    expect(newt.page.locator(".standings progress")).to_have_count(2)
    vole.page.context.set_offline(False)
    expect(racers(vole).locator(".finished")).to_have_text(f"Newt {score} finished")

    give_up(wren), give_up(vole)
    for table, verdict in ((wren, "Newt won"), (vole, "Newt won"), (newt, "You won")):
        expect(heading(table)).to_have_text(verdict)
        expect(table.page.locator(".standings .player")).to_have_text(["Newt", "Vole", "Wren"])
    wren.link("Replay of Newt").tap()
    expect(heading(wren)).to_have_text(f"{score} piles, by Newt")
    wren.link("Back to the race").tap()


def ask_for_a_rematch_while_both_are_away(wren, vole, newt):
    vole.page.goto("/play/five-piles/1")
    vole.page.evaluate(OUT_OF_SIGHT)
    newt.page.context.set_offline(True)
    wren.button("Rematch").tap()
    expect(vole.page).to_have_title("● 3 in the rematch.")
    expect(racers(vole)).to_contain_text("A rematch is waiting for you.")
    expect(wren.button("Start without Newt")).to_be_visible()
    newt.page.context.set_offline(False)
    expect(heading(newt)).to_have_text("Rematch: Accordion")


def ask_for_a_rematch_without_waiting(wren, vole, newt, first_link):
    give_up(vole)
    expect(heading(vole)).to_have_text("Your score: 52 piles")
    vole.page.goto("/faq")
    give_up(newt)
    newt.button("Rematch without waiting").tap()
    expect(heading(newt)).to_have_text("Rematch: Accordion")
    move(wren), give_up(wren)
    expect(heading(wren)).to_have_text("Rematch: Accordion")
    expect(wren.page.get_by_text("Last race")).to_have_text("Last race · You won")
    lobby = wren.page.url
    wren.page.goto(first_link)
    expect(wren.page).to_have_url(lobby)


@pytest.mark.thorough
def test_a_shared_deal_a_race_and_two_rematches(new_table, server):
    with bad_link(
        server.url, seed=3, first_fates=FATES * 2, spoils=("/live?", "/strip?", "/banner?")
    ) as link:
        wren, vole, newt = everyone = [
            new_table(base_url=url, reduced_motion="reduce") for url in (server.url, server.url, link.url)
        ]
        share_a_deal(*everyone, server)
        first_link = gather(*everyone, server)
        deals = {start(wren, everyone)}
        race(*everyone, server)
        ask_for_a_rematch_while_both_are_away(*everyone)
        deals.add(start(wren, everyone))
        ask_for_a_rematch_without_waiting(*everyone, first_link)
        deals.add(start(newt, everyone))
        move(vole)
        expect(racers(newt)).to_have_text("2nd of 3 Vole 51 Wren 52")
        newt.page.goto("about:blank")  # Or it would go on asking a link that has closed.
    eventually(lambda: (len(deals), len(link.dealt), "ERROR" in server.output), (3, 6, False))
