"""Both games are won by taps. Most moves in the middle go through the API, which is far quicker."""

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.browser.other_engines.drivers import resize, wait_for
from tests.games import best_game, new_game, stretches

pytestmark = pytest.mark.thorough

TABLE = """return [
    Number(document.querySelector("[data-score]").dataset.score),
    [...document.querySelectorAll("[data-card]")].map((card) => card.dataset.card).sort(),
]"""
# One animation may start as another ends, so the table is at rest only after some frames with none.
CENTRE_AT_REST = """const [selector, answer] = arguments;
(function watch(stillFrames) {
    const willEnd = (each) => each.playState === "running" && each.effect.getTiming().iterations < Infinity;
    const isStill = !document.getAnimations().some(willEnd);
    if (!isStill || stillFrames < 3) return requestAnimationFrame(() => watch(isStill ? stillFrames + 1 : 0));
    const { x, y, width, height } = document.querySelector(selector).getBoundingClientRect();
    answer([x + width / 2, y + height / 2].map(Math.round));
})(0)"""
# The page judges taps by their time stamps. This makes every later stamp a second later.
SKIP_A_SECOND = """const { get } = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp");
Object.defineProperty(Event.prototype, "timeStamp", { get() { return get.call(this) + 1000; } })"""
POST_MOVES = """const [moves, first, done] = arguments;
(async () => {
    const address = `/api/v1/games/${document.querySelector("#game-id").value}/moves`;
    for (const [count, move] of moves.entries()) {
        const body = JSON.stringify({ move, revision: first + count });
        await fetch(address, { method: "POST", headers: { "Content-Type": "application/json" }, body });
    }
})().then(done)"""


def tap(driver, name):
    x, y = driver.execute_async_script(CENTRE_AT_REST, f'[data-card="{name}"], [data-move="{name}"]')
    # WebKit's driver for Linux has no finger.
    kind = "touch" if isinstance(driver, webdriver.Firefox) else "mouse"
    actions = ActionBuilder(driver, mouse=PointerInput(kind, kind), duration=0)
    actions.pointer_action.move_to_location(x, y).pointer_down().pointer_up()
    actions.perform()


def seen(position):
    table = position.table
    return [position.score, sorted([pile[-1] for pile in table.piles if pile] + list(table.reserve))]


@pytest.mark.parametrize(("rules", "number"), [("accordion", 1), ("five-piles", 635349448)])
def test_a_game_is_won_by_taps(driver, site, rules, number):
    resize(driver, 375, 667)
    driver.get(f"{site}/play/{rules}/{number}")
    game = new_game(rules, number)
    for is_by_hand, moves in stretches(best_game(rules, number).moves):
        if not is_by_hand:
            driver.execute_async_script(POST_MOVES, moves, len(game.moves))
            driver.refresh()
        for move in moves:
            game = game.play(move)
            if is_by_hand:
                driver.execute_script(SKIP_A_SECOND)
                for name in move.split("-"):
                    tap(driver, name)
                wait_for(driver, TABLE, seen(game.position))

    wait_for(driver, "return document.querySelector('[data-status]').dataset.status", "won")
