"""Dozens of hurried inputs through a link that fails: the server has exactly what the player did."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.bad_link import FATES, bad_link
from tests.browser.waiting import eventually
from tests.games import new_game

STEPS = 40

# Touches a piece wherever it shows, and in one go, so that no answer can move it between aim and touch.
# It aims at the top: a card that has just been picked swells over the middle of the one that it covers.
# It waits for a piece that is not there yet.
TOUCH = """(selector) => {
    const piece = document.querySelector(`#felt ${selector}:not(#discards *, .leaving)`);
    if (!piece) return false;
    const { x, y, width, height } = piece.getBoundingClientRect();
    const shows = (down) => document.elementFromPoint(x + width / 2, down)?.closest(selector);
    const [clientX, clientY] = [x + width / 2, [y + 6, y + height / 2].find(shows)];
    if (!clientY) return false;
    for (const type of ["pointerdown", "pointerup"]) {
        piece.dispatchEvent(new PointerEvent(type, { bubbles: true, isPrimary: true, clientX, clientY }));
    }
    return true;
}"""


def take_a_step(table, game, chance):
    page = table.page
    if game.outcome.is_over or (game.moves and chance.random() < 0.22):
        page.keyboard.press("u")
        return game.undo()
    if game.undone and chance.random() < 0.3:
        page.keyboard.press("r")
        return game.redo()
    move = chance.choice(game.position.moves)
    if move == "deal":
        table.catch_up()  # The stock takes no tap until the last deal shows.
    for name in move.split("-"):
        page.wait_for_function(TOUCH, arg="#stock" if name == "deal" else f"#c{name}")
    return game.play(move)


@pytest.mark.thorough
@pytest.mark.parametrize(("rules", "seed"), [("five-piles", 83), ("accordion", 8)])
def test_every_input_acts_exactly_once(new_table, server, rules, seed):
    game, chance = new_game(rules, seed), random.Random(seed)
    with bad_link(server.url, seed, first_fates=["answer lost", *FATES]) as link:
        table = new_table(base_url=link.url, reduced_motion="reduce")
        page = table.page
        page.set_default_timeout(90_000)  # A card may be a long queue away.
        page.goto(f"/play/{rules}/{seed}")
        for step in range(1, STEPS + 1):
            game = take_a_step(table, game, chance)
            if step % 15 == 0:
                page.reload()

        table.catch_up()
        expect(table.toast).to_be_empty()
        link.run_dry()
        table.expect_moves(*game.moves)
        eventually(lambda: table.stored()["revision"], STEPS)
    eventually(link.dealt.keys, FATES.keys())
