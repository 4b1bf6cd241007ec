"""The coach, and the reasons to come back, as a new player meets them."""

import json
import math
import re
from functools import partial

import pytest
from playwright.sync_api import expect

from app.engine.coaching.mistakes import review_by_chance
from tests.browser.waiting import eventually
from tests.games import careless_game, new_game

PLACE_AT = """(finger, share) => {
    for (const animation of finger.getAnimations()) {
        const { delay, duration } = animation.effect.getTiming();
        animation.pause();
        animation.currentTime = delay + share * duration;
    }
    const { x, y, width, height } = finger.getBoundingClientRect();
    return [x + width / 2, y + height / 2];
}"""
# As they are drawn. The two ends of a move are one kind.
KINDS_OF_MARK = """() => [...document.querySelectorAll("#felt .card")].flatMap((card) => {
    const style = getComputedStyle(card);
    const isSet = (name) => style.getPropertyValue(name).includes("px");
    const kinds = {
        underline: isSet("--underline"),
        move: isSet("--ring") || style.outlineStyle === "dashed",
        dots: style.outlineStyle === "dotted",
        stripes: style.backgroundImage.includes("repeating"),
        tick: style.backgroundImage.includes("tick"),
        grey: style.filter !== "none" || style.opacity !== "1",
    };
    return Object.keys(kinds).filter((kind) => kinds[kind]);
})"""


def test_hints_win_an_endgame(table, page):
    page.goto("/")
    table.link("Open the puzzles").tap()
    table.link("Level 1").tap()
    for piles in range(5, 0, -1):
        table.button("Hint").tap()
        expect(table.note).to_contain_text("the row becomes one pile")
        table.button("Play it").tap()
        table.expect_score(piles)
    expect(table.link("Next level")).to_be_visible()


def test_can_i_still_win_goes_back(table, page):
    table.open_after(careless_game("accordion", 4), -1)
    table.button("Can I win?").tap()
    table.button("Go back").tap()
    table.button("Can I win?").tap()
    expect(table.note).to_have_text("Yes, this game can still be won.")


def test_a_review_shows_a_mistake_lets_moves_be_tried_and_is_played_on_from(table, page):
    game = careless_game("accordion", 159)
    mistake = review_by_chance(game).mistakes[0]
    table.open_after(game, -1)
    table.play(game.moves[-1:], table.tap)
    expect(page.locator("#result")).to_contain_text("Tip: Work from the right.")
    table.button("Review").tap()

    piles = 53 - mistake.move
    expect(page.get_by_role("heading", name="This cost about")).to_be_visible()
    table.expect_score(piles)
    for card in (*mistake.played.split("-"), *mistake.better.split("-")):
        eventually(lambda: table.centre(card)[1] < page.locator("#dock").bounding_box()["y"])
    table.button("Forward").tap()
    table.expect_score(piles - 1)
    expect(page.locator("#graph, .moves").locator("visible=true")).to_have_count(0)
    table.button("Figures").tap()
    page.get_by_label("Moves of the game made").fill("0")
    table.expect_score(52)

    table.button("Summary").tap()
    table.button("See the win").tap()
    expect(page).to_have_url(re.compile("ahead="))
    table.button("Summary").tap()
    page.get_by_role("button", name=f"Move {mistake.move}:").tap()
    table.expect_score(piles)
    table.tap(mistake.better)
    table.expect_score(piles - 1)
    expect(page).to_have_url(re.compile(f"{mistake.better}&played="))
    page.reload()
    expect(page.locator(".moves b").first).to_contain_text("%")
    table.button("Back").tap()
    table.expect_score(piles)
    table.button("Back to your game").tap()
    table.double_click(table.button("Try again from here"))
    expect(page).to_have_url(re.compile("/play/accordion/159$"))
    table.expect_score(piles)
    page.go_back()
    expect(page.get_by_role("heading", name="This cost about")).to_be_visible()


def test_a_mistake_is_put_right_in_practice(table, page):
    game = careless_game("accordion", 159)
    table.open_after(game)
    table.button("Review").tap()
    table.button("Summary").tap()
    table.link("Practise these").tap()
    table.button("Practise").tap()
    table.tap(review_by_chance(game).mistakes[0].better)

    expect(page.get_by_role("heading", level=1)).to_have_text("Yes, that is a good move")
    table.button("Next").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Find a better move")


def test_a_newcomer_follows_the_marks_through_a_first_lesson(table, page):
    page.goto("/")
    page.get_by_role("link", name="New here?").tap()
    page.get_by_role("link", name="Start the lessons in Accordion").tap()
    table.button("Try it").tap()
    for piles in range(6, 1, -1):
        table.expect_score(piles)
        expect(page.locator(".card.from, .card.to")).to_have_count(2)
        table.tap(f"{table.marked('from')[0]}-{table.marked('to')[0]}")
    table.link("Next lesson").tap()

    table.button("Try it").tap()
    table.tap("9C-9H")
    expect(table.note).to_contain_text("a card nearer the end of the row had a good move")
    table.button("Go back").tap()
    expect(table.note).to_contain_text("Move 1 of 6")


def test_a_finger_shows_a_stranger_a_legal_move_until_they_touch_the_table(table, page):
    page.goto("/play/accordion/617")
    finger, move = page.locator(".finger"), new_game("accordion", 617).position.moves[-1]
    expect(finger).to_have_text("")
    for share, card in zip((0.14, 0.51), move.split("-"), strict=True):  # The moments of its two taps.
        eventually(lambda: math.dist(finger.evaluate(PLACE_AT, share), table.centre(card)) < 2)

    table.play([move], table.tap)
    expect(page.locator(".finger, .demo")).to_have_count(0)
    page.goto("/play/accordion/618")
    expect(page.locator("[data-module*=demo]")).to_have_count(0)


def test_the_cards_never_have_more_than_four_kinds_of_mark(table, page):
    def expect_marks(*kinds):
        eventually(lambda: set(page.evaluate(KINDS_OF_MARK)), set(kinds))

    game = careless_game("accordion", 159)
    table.open_after(game, 0)
    expect_marks("underline")
    expect(table.note).to_contain_text("underlined")
    table.button("Hint").tap()
    expect_marks("move")
    state = table.stored()
    page.request.put(f"/api/v1/games/{state['id']}/sweeper", data={"sweeper": "6"})
    page.reload()
    expect_marks("underline", "stripes")
    table.button("Hint").tap()
    expect_marks("move", "stripes")
    table.post(game.moves)
    page.reload()
    table.button("Review").tap()
    expect(table.button("Summary")).to_be_visible()
    expect_marks("move", "stripes", "tick", "dots")


def test_a_lesson_marks_its_sweepers_and_its_hints_pass_it(table, page):
    page.goto("/learn/clear-behind")
    table.button("Try it").tap()
    expect(page.locator(".striped")).to_have_count(4)
    for made in range(5):
        expect(table.note).to_contain_text(f"Move {made + 1} of 5")
        table.button("Hint").tap()
        table.button("Play it").tap()
    table.link("Next lesson").tap()
    expect(page.get_by_role("heading", level=1)).to_have_text("Prepare the next move")


def test_new_deal_offers_grades_and_the_deal_shows_its_own(table, page):
    page.goto("/play/accordion/1")
    table.button("New deal").tap()
    page.get_by_role("link", name="Hard").tap()
    expect(page.locator("#grade")).to_have_text("· a hard deal")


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
    table.link("the day’s results").tap()
    table.button("Copy my result").tap()
    expect(table.toast).to_have_text("Copied.")

    copied = partial(page.evaluate, "navigator.clipboard.readText()")
    eventually(lambda: copied().endswith(f"{server.url}/daily/five-piles/{day}"))
    eventually(lambda: re.findall(r"\b[A2-9TJQK][CDHS]\b", copied()), [])
    page.goto("/daily")
    expect(page.locator(".finished")).to_have_count(1)


@pytest.mark.thorough
def test_a_replay_from_a_board(table, new_table):
    game = careless_game("five-piles", 21)
    table.open_after(game)
    friend = new_table()
    friend.page.goto("/leaderboard/five-piles/21")
    friend.page.get_by_text("1 game too fast for a person").tap()
    friend.page.get_by_role("link", name="Replay the game of").tap()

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
    expect(page.locator(".empty")).to_be_visible()
