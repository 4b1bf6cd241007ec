"""A walk through every kind of page. A new page belongs here, so that its look is checked."""

from playwright.sync_api import expect

from app.games.rule_sets import RULE_SETS
from tests.games import best_game, careless_game, new_game


def ten_deep():
    game = new_game("five-piles", 1)
    for _ in range(9):
        game = game.play("deal")
    return game


def give_up(table):
    table.button("Give up").click()
    table.page.locator("#ask .primary").click()


def _a_race(host, guest):
    race = host.page.request.post("/api/v1/races", data={"rules": "accordion"}).json()["id"]
    guest.page.goto(f"/race/{race}")
    yield "a race's invitation", guest.page
    guest.page.request.post(f"/api/v1/races/{race}/join")
    host.page.goto(f"/race/{race}")
    yield "a race's lobby", host.page
    host.button("Start the race").click()
    host.expect_score(52)
    yield "a race's table", host.page
    give_up(host)
    expect(host.page.locator(".standings")).to_be_visible()
    yield "a race's standings", host.page


def every_page(table, stranger):
    """Gives a name for each stop, and the page that shows it."""
    page = table.page
    page.request.put("/api/v1/me", data={"name": "Wandering Albatross"})
    table.open_after(best_game("accordion", 1))
    yield "won", page
    for rules in ("accordion", "five-piles"):
        state = table.open_after(careless_game(rules, 2))
        yield f"{rules}, stuck", page
        table.button("Review").click()
        expect(page.locator("#open-review")).to_be_visible(timeout=60_000)
        yield f"{rules}, review", page
        table.button("Figures").click()
        expect(page.locator("#graph")).to_be_visible()
        expect(page.locator(".moves button").first).to_be_visible()
        yield f"{rules}, review's figures", page
        page.locator("#review").evaluate("(sheet) => sheet.togglePopover()")
        yield f"{rules}, review's sheet", page
        page.goto(f"/analysis/{rules}/2")
        expect(page.locator(".moves button").first).to_be_visible()
        yield f"{rules}, analysis", page
    page.goto("/puzzles")
    yield "puzzles", page
    for press in ("Practise", "Show me"):
        table.button(press).click()
        expect(table.button(press)).to_have_count(0)
        yield f"practice, after {press}", page
    page.goto("/clubs")
    page.get_by_label(table.words("The club’s name")).fill("Thursday Night Waders")
    table.button("Start the club").click()
    page.wait_for_url("**/members")
    yield "a club's members", page
    club = page.url.removesuffix("/members")
    table.open_after(
        careless_game("accordion", int(page.request.get("/api/v1/daily/accordion").json()["deal"]))
    )
    yield "a daily's result", page

    page.goto("/play/accordion/3")
    table.button("New deal").click()
    yield "new deal", page
    page.keyboard.press("Escape")
    table.button("Mark a rank").click()
    yield "sweepers", page
    page.goto("/daily/five-piles")
    table.button("Hint").click()
    expect(page.locator("#consent")).to_be_visible()
    yield "asking", page
    table.open_after(ten_deep())
    table.button("Hint").click()
    expect(table.button("Play it")).to_be_visible()
    yield "a hint", page
    table.button("Menu").click()
    page.get_by_text(table.words("Cards and table")).click()
    yield "menu", page
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    yield "keys", page

    addresses = ["/", "/me", "/me/delete", "/daily", "/friends", "/lesson", "/choose", "/choose?cards=XX"]
    addresses += ["/faq", "/about", "/nowhere", "/transfer", f"/replay/{state['finish']}", "/leaderboard"]
    addresses += ["/leaderboard/accordion", "/leaderboard/accordion/99", "/how-to-play/accordion-long-reach"]
    addresses += ["/how-to-play/five-piles-gaps", *(f"/play/{rules}/{10**20}" for rules in RULE_SETS)]
    addresses += ["/learn/clear-behind", "/learn/choose-a-sweeper/1", "/league/accordion", "/clubs", club]
    addresses += ["/me/recovery", "/me/games", "/welcome", f"/challenge/{state['finish']}"]
    addresses += ["/rated/accordion", "/ratings/accordion", "/daily/accordion", "/daily/puzzle", "/learn"]
    addresses += ["/daily/accordion/2026-01-02/results", "/me/sign-out", "/me/challenges"]
    for address in addresses:
        page.goto(address)
        yield address, page
    page.goto("/learn/keep-sweepers-uncovered")
    table.button("Try it").click()
    table.expect_score(16)
    yield "a lesson's table", page

    page.goto("/rated/five-piles")
    table.button("Deal, and start the clock").click()
    table.expect_score(52)
    yield "a rated game", page
    give_up(table)
    expect(page.locator("#result")).to_be_visible()
    yield "a rated game's result", page

    page.goto("/me")
    table.button("Play on another device").click()
    yield "transfer link", page
    stranger.page.goto(page.get_by_label(table.words("Transfer link")).input_value())
    expect(stranger.button("Yes, that is me")).to_be_visible()
    yield "transfer question", stranger.page
    stranger.page.goto(f"/replay/{state['finish']}")
    yield "replay question", stranger.page
    stranger.page.goto(f"/challenge/{state['finish']}")
    yield "challenge", stranger.page
    stranger.open_after(careless_game("five-piles", 4), 2)
    stranger.button("Pause").click()
    expect(stranger.button("Play on")).to_be_visible()
    yield "paused", stranger.page
    yield from _a_race(table, stranger)
