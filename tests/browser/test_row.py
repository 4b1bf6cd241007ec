"""The cards grow, but never from under a finger, and the places to the left are numbered."""

import pytest
from playwright.sync_api import expect

from tests.browser.waiting import eventually
from tests.games import careless_game, new_game

GAME = careless_game("accordion", 2)
LAST_AT_SMALLEST = 15  # This many moves leave 37 piles, one too many for the next size.

# Holds the growth half way, as soon as it starts.
FREEZE_GROWTH = """() => new MutationObserver(() => {
    if (!document.querySelector(".growing")) return;
    for (const animation of document.getAnimations()) {
        animation.pause();
        animation.currentTime = 300;
    }
}).observe(document.body, { childList: true })"""

COUNT_NOTES = """window.notes = 0;
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };"""


def width(table):
    return table.page.locator("[data-card]").first.evaluate("(card) => card.offsetWidth")


def make_room(table):
    """Plays the move after which larger cards fit, and gives the cards then on top."""
    table.play([GAME.moves[LAST_AT_SMALLEST]], table.tap)
    return GAME.position_after(LAST_AT_SMALLEST + 1).tops


def test_cards_grow_at_a_pause_and_shrink_at_once_to_fit(table, page):
    table.open_after(GAME, LAST_AT_SMALLEST)
    small = width(table)
    make_room(table)
    table.come_to_rest()
    eventually(lambda: width(table) > small * 1.1)
    expect(page.locator(".card")).to_have_count(36)

    table.button("Undo").tap()
    table.expect_score(37)
    eventually(lambda: width(table), small)


@pytest.mark.parametrize("busy_with", ["a picked card", "a finger"])
def test_cards_do_not_grow_while_the_player_is_busy(table, page, busy_with):
    table.open_after(GAME, LAST_AT_SMALLEST)
    small = width(table)
    page.evaluate(FREEZE_GROWTH)
    tops = make_room(table)
    if busy_with == "a finger":
        page.mouse.move(340, 530)
        page.mouse.down()
    else:
        page.mouse.click(*table.centre(tops[0]))
    table.come_to_rest()
    eventually(lambda: (width(table), page.locator(".growing").count()), (small, 0))


def test_a_finger_that_lands_while_they_grow_gets_the_card_that_it_aimed_at(table, page):
    table.open_after(GAME, LAST_AT_SMALLEST)
    aim = table.centre(GAME.position_after(LAST_AT_SMALLEST).tops[30])
    page.evaluate(FREEZE_GROWTH)
    tops = make_room(table)
    expect(page.locator(".growing")).to_have_count(1)

    page.touchscreen.tap(*aim)
    expect(page.locator(".growing")).to_have_count(0)
    table.expect_marked(selected=[tops[30]])
    table.expect_at(tops[30], aim)


@pytest.mark.parametrize(
    ("rules", "in_reach"), [("accordion", ["3", "1"]), ("accordion-long-reach", ["5", "3", "1"])]
)
def test_the_places_to_the_left_are_numbered_across_a_lines_end(table, page, rules, in_reach):
    page.goto(f"/play/{rules}/1")
    cards = new_game(rules, 1).position.tops
    table.piece(cards[8]).tap()

    expect(page.locator(".away.in-reach")).to_have_text(in_reach)
    for distance in range(1, int(in_reach[0]) + 1):
        expect(page.locator(f'[data-card="{cards[8 - distance]}"] + .away')).to_have_text(str(distance))
    page.keyboard.press("Escape")
    page.evaluate("document.activeElement.blur()")
    expect(page.locator(".away")).to_have_count(0)

    page.keyboard.press("ArrowRight")
    table.walk_to(cards[2])
    expect(page.locator(".away")).to_have_text(["2", "1"])


@pytest.mark.thorough
def test_in_five_piles_only_a_deal_moves_the_cards_that_stay(table, page):
    game = careless_game("five-piles", 2)
    first = [count for count, move in enumerate(game.moves) if move == "deal"][4] + 1
    table.open_after(game, first)
    eventually(lambda: table.centre("deal")[0] > 360 * 0.75 and table.centre("deal")[1] > 640 * 0.7)

    places = "(cards) => cards.map((card) => `${card.id} ${card.getBoundingClientRect().y}`)"
    for move in game.moves[first:]:
        before = page.locator(".pile .card").evaluate_all(places)
        table.play([move], table.tap)
        table.come_to_rest()
        if move != "deal" and not page.locator("#result").count():
            eventually(lambda: set(page.locator(".pile .card").evaluate_all(places)) - set(before), set())


def test_sounds_are_off_until_asked_for(table, page):
    page.add_init_script(COUNT_NOTES)
    table.open_after(GAME, 0)
    table.play(GAME.moves[:1], table.tap)
    eventually(lambda: page.evaluate("notes"), 0)

    table.open_options()
    page.get_by_label("Quiet sounds").check()
    table.button("Close the menu").tap()
    page.evaluate("notes = 0")
    table.play(GAME.moves[1:2], table.tap)
    page.wait_for_function("() => notes === 3")  # Two taps and the move.
