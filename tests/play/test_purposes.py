"""A purpose's terms decide both what the table offers and what the server takes."""

import pytest

from app.engine.game import Deal
from app.play import strict
from tests.visitor import free_cards

NUMBER = "987654321"
FORBIDDEN = ["undo", "redo", "restart", "pause", "hint", "peek", "chances", "review"]


@pytest.fixture
def strict_game(visitor, monkeypatch):
    monkeypatch.setattr(strict, "draw", lambda rules: Deal.numbered(rules, int(NUMBER)))
    return visitor.play(visitor.start("five-piles", rated=True), "deal")


def test_what_is_forbidden_is_neither_offered_nor_taken(visitor, strict_game):
    table = visitor.get(f"/game/{strict_game['id']}")
    for button in FORBIDDEN:
        assert f"/table/{button}" not in table.text
        answer = visitor.press(table, do=button, agreed="yes")
        assert (answer.status_code, free_cards(answer)) == (409, free_cards(table)), button

    answers = [visitor.step(strict_game, action) for action in ("undo", "redo")]
    answers += [
        visitor.post(f"/api/v1/games/{strict_game['id']}/{ask}") for ask in ("hint", "chances", "review")
    ]
    assert {(answer.status_code, answer.json()["error"]) for answer in answers} == {(409, "strict")}
    assert visitor.state(strict_game) == strict_game


def test_a_hidden_number_is_on_no_table(visitor, strict_game):
    table = visitor.get(f"/game/{strict_game['id']}")
    moved = visitor.press(table, htmx=False, move="deal")

    assert moved.url.path == f"/game/{strict_game['id']}"
    assert NUMBER not in table.text + moved.text
    assert strict_game["deal"] is None
