"""A walk through every kind of page. A new page belongs here, so that its look is checked."""

from playwright.sync_api import expect

from app.games.rule_sets import RULE_SETS
from tests.games import best_game, careless_game, new_game


def ten_deep():
    game = new_game("five-piles", 1)
    for _ in range(9):
        game = game.play("deal")
    return game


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
        expect(page.locator(".viewer")).to_be_visible()
        yield f"{rules}, review", page
    page.goto("/practice")
    yield "practice", page
    for press in ("Start", "Show me"):
        table.button(press).click()
        expect(table.button(press)).to_have_count(0)
        yield f"practice, after {press}", page
    page.goto("/clubs")
    page.get_by_label("The club’s name").fill("Thursday Night Waders")
    table.button("Start the club").click()
    page.wait_for_url("**/members")
    yield "a club's members", page
    club = page.url.removesuffix("/members")

    page.goto("/play/accordion/3")
    table.button("New deal").click()
    yield "new deal", page
    table.open_after(ten_deep())
    table.button("Hint").click()
    expect(table.button("Use the solver")).to_be_focused()
    yield "asking", page
    table.button("Not now").click()
    expect(page.locator("#consent")).to_have_count(0)
    table.button("Menu").click()
    yield "menu", page
    page.keyboard.press("Escape")
    page.keyboard.press("?")
    yield "keys", page

    addresses = ["/", "/me", "/me/delete", "/daily", "/endgames", "/lesson", "/choose", "/choose?cards=XX"]
    addresses += ["/faq", "/about", "/nowhere", "/transfer", f"/replay/{state['finish']}", "/leaderboard"]
    addresses += ["/leaderboard/accordion", "/leaderboard/accordion/99", "/how-to-play/accordion-long-reach"]
    addresses += ["/how-to-play/five-piles-gaps", *(f"/play/{rules}/{10**20}" for rules in RULE_SETS)]
    addresses += ["/learn/clear-behind", "/learn/choose-a-sweeper/1", "/league/accordion", "/clubs", club]
    addresses += ["/me/recovery", "/me/games", "/welcome", f"/challenge/{state['finish']}"]
    for address in addresses:
        page.goto(address)
        yield address, page

    page.goto("/me")
    table.button("Play on another device").click()
    yield "transfer link", page
    stranger.page.goto(page.get_by_label("Transfer link").input_value())
    expect(stranger.button("Yes, that is me")).to_be_visible()
    yield "transfer question", stranger.page
    stranger.page.goto(f"/replay/{state['finish']}")
    yield "replay question", stranger.page
    stranger.page.goto(f"/challenge/{state['finish']}")
    yield "challenge", stranger.page
