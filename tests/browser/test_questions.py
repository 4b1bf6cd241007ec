"""Practice and the quiz are played on the same table as a game."""

import re

from playwright.sync_api import expect

from tests.browser.seat import DESKTOP
from tests.games import careless_game


def test_practice_is_one_tab_stop_and_is_answered_by_keys(new_table):
    table, game = new_table(**DESKTOP), careless_game("accordion", 159)
    page = table.page
    table.open_after(game)
    table.button("Review").click()
    expect(table.button("Summary")).to_be_visible()
    page.goto("/puzzles")
    table.button("Practise").click()
    expect(page.locator('#felt button:not([tabindex="-1"])')).to_have_count(1)

    stuck = page.locator("#felt .card:not([data-targets])")
    page.keyboard.press("ArrowRight")
    table.type("-".join(stuck.nth(place).get_attribute("data-card") for place in (1, 0)))
    expect(table.note).to_contain_class("refusal")
    expect(table.note.locator(".named").first).to_be_visible()

    card = page.locator("[data-targets]").first
    table.type(f"{card.get_attribute('data-card')}-{card.get_attribute('data-targets')[:2]}")
    expect(page.get_by_role("heading", level=1)).to_have_text(re.compile("a good move|There is a better"))
    page.go_back()
    table.button("Show me").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Here is a better move")


def test_the_quiz_is_answered_by_keys_and_keeps_the_focus(new_table):
    table = new_table(**DESKTOP)
    page = table.page
    page.goto("/learn/choose-a-sweeper/1")
    page.keyboard.press("ArrowRight")
    first = page.locator("#felt .card").first.get_attribute("data-card")
    for card, verdict in ((first, "Not the"), ("TD", "Keep the tens")):
        table.type(card)
        expect(page.get_by_role("heading", level=1)).to_contain_text(verdict)
        expect(table.piece(card)).to_be_focused()
    table.link("Next deal").click()
    expect(page).to_have_url(re.compile("/2$"))
