import re

import pytest

from tests.games import careless_game
from tests.visitor import stored


def test_a_game_as_json(visitor):
    state = visitor.play(visitor.start("five-piles", deal="1"), "JD-2D", "deal")

    assert state == {
        "id": state["id"],
        "rules": "five-piles",
        "deal": "1",
        "revision": 2,
        "status": "playing",
        "score": 50,
        "aid": "none",
        "finish": None,
        "piles": [["7H"], ["7C"], ["9H", "5H"], ["JC", "KD"], ["5D", "KC"]],
        "reserve": [],
        "stock": 42,
        "moves": ["2D-JD", "deal"],
        "legal_moves": ["KD", "KC", "deal"],
        "sweeper": None,
        "deadline": None,
        "rated": False,
        "rating": None,
    }
    assert visitor.state(state) == state


def test_undo_and_redo(visitor):
    played = visitor.play(visitor.start("five-piles", deal="1"), "deal", "deal", "deal")

    undone = visitor.step(played, "undo").json()
    assert (undone["moves"], undone["revision"], undone["aid"]) == (["deal", "deal"], 4, "undo")
    redone = visitor.step(undone, "redo").json()
    assert (redone["piles"], redone["revision"]) == (played["piles"], 5)
    assert visitor.step(redone, "redo").json()["message"] == "There is nothing to redo."
    assert visitor.step(redone, "undo", to=1).json()["moves"] == ["deal"]


@pytest.mark.parametrize(
    ("typed", "number"), [(617, "617"), (" #0617 ", "617"), ("ms617", "617"), (str(10**20), str(10**20))]
)
def test_deal_numbers_in_other_spellings(visitor, typed, number):
    assert visitor.start(deal=typed)["deal"] == number


@pytest.mark.parametrize("cards", ["5s, 6♦ 9h;5H", ["5S", "6D", "9H", "5H"]])
def test_typed_cards_are_unranked(visitor, cards):
    state = visitor.start(cards=cards)
    assert (state["deal"], set(state["legal_moves"])) == (None, {"5H-9H", "5H-5S"})

    assert visitor.play(state, "5H-5S")["status"] == "stuck"
    assert visitor.board(aid="solver") == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"rules": "klondike"}, "no game called “klondike”"),
        ({"rules": "accordion", "deal": "0"}, "run from 1"),
        ({"rules": "accordion", "deal": "six"}, "“six” is not a deal number"),
        ({"rules": "accordion", "deal": True}, "“deal” cannot be read"),
        ({"rules": "accordion", "deal": "1", "winnable": True}, "only one of"),
        ({"rules": "accordion", "cards": "AS AS"}, "twice"),
        ({"rules": "accordion", "cards": ["AS", "", "2S"]}, "is empty"),
        ({"rules": "accordion", "cards": ["AS", "2S", " "]}, "is empty"),
        ({"rules": "five-piles", "cards": "AS"}, "needs all 52"),
        ({"rules": "accordion", "score": 1}, "“score” is not something"),
        ({}, "“rules” is missing"),
        ([], "JSON object"),
    ],
)
def test_a_bad_new_game_is_explained_and_stores_nothing(site, visitor, body, cause):
    response = visitor.post("/api/v1/games", json=body)

    assert (response.status_code, response.json()["error"]) == (422, "unreadable")
    assert cause in response.json()["message"]
    assert stored(site) == [0, 0]
    assert not visitor.cookies


@pytest.mark.parametrize("content", [b"{", b"\xff\xfe\xfd", b'{"rules": "\\ud800"}', b"[" * 9000, b""])
def test_a_body_that_is_not_json(visitor, content):
    response = visitor.post("/api/v1/games", content=content, headers={"Content-Type": "application/json"})
    assert (response.status_code, response.json()["error"]) == (422, "unreadable")


@pytest.mark.parametrize(
    ("body", "status", "code"),
    [
        ({"move": "sideways"}, 422, "unreadable"),
        ({"move": "9H-5D"}, 422, "illegal_move"),
        ({"move": "deal", "revision": 0}, 409, "stale"),
        ({"move": "deal", "revision": 10**30}, 409, "stale"),
    ],
)
def test_a_refused_move_changes_nothing(visitor, body, status, code):
    state = visitor.play(visitor.start("five-piles", deal="1"), "JD-2D")
    response = visitor.step(state, **body)

    assert (response.status_code, response.json()["error"]) == (status, code)
    assert visitor.state(state) == state


@pytest.mark.parametrize("action", ["moves", "undo", "redo", "hint", "chances", "review"])
def test_a_game_is_hidden_from_everyone_else(visitor, new_visitor, action):
    state = visitor.start("five-piles", deal="1")
    stranger, player, forger = new_visitor(), new_visitor(), new_visitor()
    player.start()
    forger.cookies.set("idle_year", "forged")

    for other in (stranger, player, forger):
        body = {"moves": {"move": "deal", "revision": 0}, "undo": {"revision": 0}, "redo": {"revision": 0}}
        assert other.post(f"/api/v1/games/{state['id']}/{action}", json=body.get(action)).status_code == 404
        assert other.get(f"/api/v1/games/{state['id']}").status_code == 404
    assert visitor.state(state) == state


def test_every_request_refuses_a_field_that_it_does_not_take(site, visitor):
    state = visitor.start("five-piles", deal="1")
    paths = visitor.get("/api/v1/openapi.json").json()["paths"]
    requests = [(method, path) for path, methods in paths.items() for method in methods]
    assert ("post", "/api/v1/games/{id}/chances") in requests

    for method, path in requests:
        address = path.format(id=state["id"], rules="five-piles", deal="1")
        refusal = visitor.request(method, address, json={"peak": False})
        assert (refusal.status_code, refusal.json()["error"]) == (422, "unreadable"), path
        assert re.match("“peak” is not something|“\\w+” is missing", refusal.json()["message"]), path
    assert (visitor.state(state), stored(site)) == (state, [1, 1])


@pytest.mark.parametrize("body", [None, {}])
@pytest.mark.parametrize("question", ["hint", "chances", "review"])
def test_a_question_needs_no_body(visitor, question, body):
    state = visitor.start(cards="5S 6D 9H 5H")
    assert visitor.post(f"/api/v1/games/{state['id']}/{question}", json=body).status_code == 200


def test_naming(visitor):
    assert visitor.put("/api/v1/me", json={"name": "  李  Zoë "}).json() == {"name": "李 Zoë"}
    assert visitor.put("/api/v1/me", json={"name": "a\u202eb"}).status_code == 422

    visitor.finish(careless_game("accordion", 1))
    assert visitor.board()[0]["name"] == "李 Zoë"


def test_board_filters(visitor, friend, clock):
    visitor.finish(careless_game("accordion", 1))
    clock.advance(days=1)
    friend.play(friend.start(deal="2"), careless_game("accordion", 2).moves[0])
    friend.finish(careless_game("accordion", 2))

    assert {entry["deal"] for entry in visitor.board(period="week")} == {"1", "2"}
    assert [entry["aid"] for entry in visitor.board(period="today")] == ["undo"]
    assert [entry["deal"] for entry in visitor.board(aid="none")] == ["1"]
    for query in ("period=ever", "aid=luck", "deal=x"):
        assert visitor.get(f"/api/v1/leaderboard/accordion?{query}").status_code == 422
