"""Both games are won by taps. The page is known only by data-card, data-move, data-score and data-status."""

import time

import pytest
from selenium import webdriver
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput

from tests.browsers.drivers import resize, wait_for
from tests.games import best_game, new_game

DOUBLE_TAP_SECONDS = 0.35

TABLE = """return [
    Number(document.querySelector("[data-score]").dataset.score),
    [...document.querySelectorAll("[data-card]")].map((card) => card.dataset.card).sort(),
]"""
IS_AT_REST = "return document.getAnimations().every((animation) => animation.playState !== 'running')"
CENTRE = """const { x, y, width, height } = document.querySelector(arguments[0]).getBoundingClientRect();
return [x + width / 2, y + height / 2].map(Math.round)"""


def tap(driver, name):
    wait_for(driver, IS_AT_REST, True)
    x, y = driver.execute_script(CENTRE, f'[data-card="{name}"], [data-move="{name}"]')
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
    for move in best_game(rules, number).moves:
        for name in move.split("-"):
            tap(driver, name)
        time.sleep(DOUBLE_TAP_SECONDS)
        game = game.play(move)
        wait_for(driver, TABLE, seen(game.position))

    wait_for(driver, "return document.querySelector('[data-status]').dataset.status", "won")
