"""Moving to another device, and coming back after losing one, by someone in a hurry."""

import re

from playwright.sync_api import expect

from tests.browser.waiting import eventually
from tests.games import careless_game


def main_of(table):
    return table.page.get_by_role("main")


def test_a_transfer_survives_reload_back_and_a_double_tap(table, page, new_table):
    game = careless_game("accordion", 31)
    table.open_after(game, 5)
    page.goto("/me")
    table.button("Play on another device").tap()
    link = page.get_by_label("Transfer link").input_value()
    page.reload()
    expect(page.get_by_label("Transfer link")).to_have_value(link)

    other = new_table()
    other.page.goto(link)
    expect(other.button("Yes, that is me")).to_be_visible()
    other.page.reload()
    expect(other.button("Yes, that is me")).to_be_visible()
    # A first tap that reaches the server, but whose answer and cookie the second tap cuts off.
    other.page.evaluate("""() => fetch("/transfer", {
        method: "POST",
        credentials: "omit",
        body: new URLSearchParams(new FormData(document.querySelector("main form"))),
    })""")
    other.button("Yes, that is me").tap()
    expect(main_of(other)).to_contain_text("This device now plays as you")
    other.page.go_back()
    expect(other.page.get_by_role("heading", name="My page")).to_be_visible()
    other.page.goto(link)
    expect(main_of(other)).to_contain_text("already plays as")
    other.page.goto("/play/accordion/31")
    other.expect_score(game.position_after(5).score)


def test_a_guest_switches_and_signs_out_and_back_is_no_way_in(table, page, new_table):
    table.open_after(careless_game("accordion", 33), 5)
    page.goto("/me/recovery")
    table.button("Make my recovery link").tap()
    link = page.get_by_label("Recovery link", exact=True).input_value()
    host, hosts_game = new_table(), careless_game("accordion", 34)
    host.open_after(hosts_game, 3)

    host.page.goto(link)
    host.page.get_by_label("Someone else’s").check()
    host.button("Yes, that is me").tap()
    expect(main_of(host)).to_contain_text("also keeps the games of")
    host.link("Sign out of this browser").tap()
    host.button("Make my recovery link").tap()
    host.page.get_by_label("I have saved the new link").check()
    host.button("Sign out").tap()
    expect(main_of(host)).to_contain_text("You are signed out")
    while "/play/" not in host.page.url:
        host.page.go_back()
        expect(host.page).not_to_have_url(re.compile("#"))
    host.expect_score(hosts_game.position_after(3).score)


def test_a_saved_link_brings_a_player_back_until_it_is_revoked(table, page, new_table, server):
    game = careless_game("accordion", 32)
    table.open_after(game, 5)
    page.goto("/me")
    table.link("My recovery link").tap()
    table.button("Make my recovery link").tap()
    link = page.get_by_label("Recovery link", exact=True).input_value()
    page.context.clear_cookies()

    page.goto("/me")
    table.link("Bring your games here").tap()
    page.get_by_label("Paste your recovery link").fill(link)
    table.button("Next").tap()
    table.button("Yes, that is me").tap()
    expect(main_of(table)).to_contain_text("This device now plays as you")
    page.goto("/play/accordion/32")
    table.expect_score(game.position_after(5).score)

    page.goto("/me/recovery")
    page.get_by_text("Revoke the link").tap()
    table.button("Revoke").tap()
    expect(main_of(table)).to_contain_text("no longer works")
    finder = new_table()
    finder.page.goto(link)
    expect(main_of(finder)).to_contain_text("was revoked")
    eventually(lambda: link.partition("#")[2] not in server.output)
