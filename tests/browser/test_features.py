"""The coach, and the reasons to come back, as a new player meets them."""

import json
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from app.engine.coaching.mistakes import review_by_chance
from tests.browser.waiting import after_a_pause, eventually
from tests.games import careless_game


def press_after_a_move(table, control):
    after_a_pause(control).tap()


def test_hints_win_an_endgame(table, page):
    page.goto("/")
    table.link("Start the endgames").tap()
    page.get_by_role("link", name="Play rung 1").tap()
    table.button("Hint").tap()
    table.button("Use the solver").tap()
    for piles in range(5, 0, -1):
        expect(table.note).to_contain_text("it can be won")
        for stage in ("Which card?", "The move", "Play it"):
            press_after_a_move(table, table.button(stage))
        table.expect_score(piles)
        if piles > 1:
            press_after_a_move(table, table.button("Hint"))

    expect(page.locator("#result")).to_contain_text("Win one without the solver to climb")


def test_can_i_still_win_goes_back(table, page):
    table.open_after(careless_game("accordion", 4), -1)
    table.button("Can I win?").tap()
    table.button("Not now").tap()
    expect(page.locator("#consent")).to_have_count(0)
    table.button("Can I win?").tap()
    table.button("Use the solver").tap()
    table.button("Go back").tap()
    table.button("Can I win?").tap()
    expect(table.note).to_have_text("Yes, this game can still be won.")


def test_a_review_shows_a_mistake_lets_moves_be_tried_and_is_played_on_from(table, page):
    game = careless_game("accordion", 159)
    mistake = review_by_chance(game).mistakes[0]
    table.open_after(game, -1)
    table.play(game.moves[-1:], table.tap)
    expect(page.locator("#result")).to_contain_text("This deal could be won. Next time,")
    press_after_a_move(table, table.button("Review"))

    piles = 53 - mistake.move
    expect(page.get_by_role("heading", name=f"Move {mistake.move} cost you most")).to_be_visible()
    table.expect_score(piles)
    for card in (*mistake.played.split("-"), *mistake.better.split("-")):
        eventually(lambda: table.centre(card)[1] < page.locator("#dock").bounding_box()["y"])
    table.button("Forward").tap()
    table.expect_score(piles - 1)
    page.get_by_label("Moves of the game made").fill("0")
    table.expect_score(52)

    table.button("Review").tap()
    table.button("See the win").tap()
    expect(page).to_have_url(re.compile("ahead="))
    press_after_a_move(table, table.button("Review"))
    page.get_by_role("button", name=f"Move {mistake.move}:").tap()
    table.expect_score(piles)
    table.tap(mistake.better)
    table.expect_score(piles - 1)
    expect(page).to_have_url(re.compile(f"{mistake.better}&played="))
    page.reload()
    expect(page.locator(".moves b").first).to_contain_text("%")
    table.button("Back").tap()
    table.expect_score(piles)
    table.button("Play from here").dblclick()
    expect(page).to_have_url(re.compile("/play/accordion/159$"))
    table.expect_score(piles)
    page.go_back()
    expect(page.get_by_role("heading", name=f"Move {mistake.move} cost you most")).to_be_visible()


def test_a_mistake_is_put_right_in_practice(table, page):
    game = careless_game("accordion", 159)
    table.open_after(game)
    page.goto("/practice")
    table.button("Start").tap()
    table.tap(review_by_chance(game).mistakes[0].better)

    expect(page.get_by_role("heading", level=1)).to_have_text(re.compile("The best move|That will do"))
    press_after_a_move(table, table.button("Next"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Find a better move")


def test_a_newcomer_follows_the_marks_through_a_first_lesson(table, page):
    page.goto("/")
    page.get_by_role("link", name="New here?").tap()
    page.get_by_role("link", name="Start the course in Accordion").tap()
    table.button("Try it").tap()
    for piles in range(6, 1, -1):
        table.expect_score(piles)
        expect(page.locator(".card.from, .card.to")).to_have_count(2)
        table.tap(f"{table.marked('from')[0]}-{table.marked('to')[0]}")
    press_after_a_move(table, table.link("Next lesson"))

    table.button("Try it").tap()
    table.piece("TD").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Yes, the 10s")


def test_a_lesson_marks_its_sweepers_and_its_hints_pass_it(table, page):
    page.goto("/learn/clear-behind")
    table.button("Try it").tap()
    expect(page.locator(".striped")).to_have_count(4)
    for made in range(5):
        expect(table.note).to_contain_text(f"{made} of 5")
        press_after_a_move(table, table.button("Hint"))
        table.button("Play it").tap()
    press_after_a_move(table, table.link("Next lesson"))
    expect(page.get_by_role("heading", level=1)).to_have_text("Build a bridge")


def test_new_deal_offers_grades_and_the_deal_shows_its_own(table, page):
    page.goto("/play/accordion/1")
    table.button("New deal").tap()
    page.get_by_role("link", name="Hard").tap()
    expect(page.locator("#grade")).to_have_text("· hard")


def test_own_cards_under_a_house_rule(table, page):
    page.goto("/choose")
    page.locator("#cards-rules").select_option(label="Wild Accordion")
    page.get_by_label("Cards", exact=True).fill("js, 2♣️ 9H\n9h")
    table.button("Lay them out").tap()
    expect(page.get_by_role("alert")).to_contain_text("is there twice: as card 3 and card 4")
    page.get_by_label("Cards", exact=True).fill("js, 2♣️ 9H")
    table.button("Lay them out").tap()
    table.play(["9H-2C"], table.tap)
    table.expect_score(2)


def test_the_daily_result_is_copied_and_marked_on_the_calendar(table, page, server):
    page.goto("/")
    table.link("Open today’s Five Piles").tap()
    page.wait_for_url("**/daily/five-piles/*")
    day = page.url.rpartition("/")[2]
    game = careless_game(
        "five-piles", int(page.request.get(f"/api/v1/daily/five-piles?date={day}").json()["deal"])
    )
    table.open_after(game)
    table.button("Copy my result").tap()
    expect(table.toast).to_have_text("Copied.")

    copied = partial(page.evaluate, "navigator.clipboard.readText()")
    eventually(lambda: copied().endswith(f"{server.url}/daily/five-piles/{day}"))
    eventually(lambda: re.findall(r"\b[A2-9TJQK][CDHS]\b", copied()), [])
    page.goto("/daily")
    expect(page.locator(".played")).to_have_count(1)


@pytest.mark.thorough
def test_a_replay_from_a_board(table, new_table):
    game = careless_game("five-piles", 21)
    table.open_after(game)
    friend = new_table()
    friend.page.goto("/leaderboard/five-piles/21")
    friend.page.get_by_text("1 game at a program’s pace").tap()
    friend.page.get_by_role("link", name="Replay the game of").tap()
    friend.button("Watch the replay").tap()

    friend.button("Play").tap()
    expect(friend.page.locator(".caption")).not_to_contain_text("Move 1:")
    friend.button("Play").tap()
    expect(friend.button("Play")).to_have_attribute("aria-pressed", "false")
    friend.page.get_by_label("Moves made").fill(str(len(game.moves)))
    friend.expect_score(game.position.score)


@pytest.mark.thorough
def test_a_player_moves_downloads_and_deletes_their_data(table, page, new_table, server):
    table.open_after(careless_game("accordion", 22))
    page.goto("/me")
    table.button("Play on another device").tap()
    link = page.get_by_label("Transfer link").input_value()
    other = new_table()
    other.open_after(careless_game("accordion", 23), 2)
    other.page.goto(link)
    other.page.get_by_label("Mine too").check()
    other.button("Yes, that is me").tap()

    with other.page.expect_download() as download:
        other.link("Download my games").tap()
    file = download.value.path()
    eventually(lambda: {game["deal"] for game in json.loads(file.read_text())["games"]}, {"22", "23"})
    for secret in (link.partition("#")[2], page.context.cookies()[0]["value"]):
        eventually(lambda: secret not in server.output)
    other.link("Delete everything").tap()
    other.button("Delete everything").tap()
    expect(other.page.get_by_role("main")).to_contain_text("has been deleted")
    page.goto("/leaderboard/accordion/22")
    expect(table.link("Be the first")).to_be_visible()
