"""The API's refusals, and its limits on size."""

import json

import pytest

from tests.release.client import API, refusal
from tests.release.known import PYSOL_DEALS
from tests.release.recording import on_each_engine

NOT_FOUND, STALE, TOO_LARGE = (404, "not_found"), (409, "stale"), (413, "too_large")
UNREADABLE, ILLEGAL = (422, "unreadable"), (422, "illegal_move")
JSON = {"Content-Type": "application/json"}
KB = 1024


@pytest.fixture
def game(client):
    """It must come through the test unchanged."""
    game = client.play(client.start("five-piles", deal="1"), "2D-JD")
    yield game
    assert client.look(game) == game


@pytest.mark.parametrize("headers", [{"Origin": "https://other.example"}, {"Sec-Fetch-Site": "cross-site"}])
def test_another_sites_page_may_read_but_not_write(client, game, headers):
    client.headers.update(headers)
    assert refusal(client.offer_step(game, move="deal")) == (403, "cross_site")


def test_the_sites_own_page_may_write(client, server):
    client.headers["Origin"] = server.url
    assert client.rename("Wren") == "Wren"


@pytest.mark.parametrize(
    "path",
    [
        "/nothing",
        "/games/0123456789abcdef",
        "/leaderboard/klondike",
        "/daily/klondike",
        "/deals/klondike/1",
        "/league/accordion-wild",
        "/daily/accordion-wild",
        "/daily/accordion?date=2025-12-31",
        "/daily/accordion?date=2999-01-01",
    ],
)
def test_no_such_thing(client, path):
    assert refusal(client.get(API + path)) == NOT_FOUND


@pytest.mark.parametrize("is_player", [False, True])
def test_another_players_game(new_client, game, is_player):
    other = new_client()
    if is_player:
        other.rename("Vole")
    answers = [
        other.get(f"{API}/games/{game['id']}"),
        other.offer_step(game, move="deal"),
        *(other.offer_step(game, action) for action in ("undo", "redo")),
        *(other.offer_question(game, question) for question in ("hint", "chances", "review")),
    ]
    assert {refusal(answer) for answer in answers} == {NOT_FOUND}


@pytest.mark.parametrize("revision", [0, 2])
@pytest.mark.parametrize(("action", "body"), [("moves", {"move": "deal"}), ("undo", {}), ("redo", {})])
@on_each_engine
def test_another_revision(client, game, revision, action, body):
    assert refusal(client.offer_step(game, action, revision=revision, **body)) == STALE


def test_an_abandoned_attempt(client, game):
    client.start("five-piles", deal="1")
    assert refusal(client.offer_step(game, move="deal")) == STALE


@pytest.mark.parametrize(
    ("action", "body", "expected"),
    [
        ("moves", {"move": "9H-JC"}, ILLEGAL),
        ("moves", {"move": "KD"}, ILLEGAL),
        ("moves", {"move": "9H-1"}, ILLEGAL),
        ("undo", {"to": 5}, ILLEGAL),
        ("redo", {}, ILLEGAL),
        ("moves", {"move": "shuffle"}, UNREADABLE),
        ("moves", {}, UNREADABLE),
        ("moves", {"move": "deal", "revision": "last"}, UNREADABLE),
    ],
)
def test_a_bad_step(client, game, action, body, expected):
    assert refusal(client.offer_step(game, action, **body)) == expected


def test_nothing_to_undo(client):
    assert refusal(client.offer_step(client.start(deal="1"), "undo")) == ILLEGAL


@pytest.mark.parametrize(
    "body",
    [
        {"rules": "klondike"},
        *({"deal": deal} for deal in ("0", str(10**20 + 1), "-1", "six", "ms32000")),
        *({"cards": cards} for cards in ("", "AS ZZ", "AS 2S AS")),
        *(
            {"rules": rules, "cards": "AS 2S"}
            for rules in ("accordion-traditional", "five-piles", "five-piles-gaps")
        ),
        {"deal": "1", "cards": PYSOL_DEALS[1]},
        {"deal": "1", "winnable": True},
        {"cards": "AS", "winnable": True},
        {"grade": "easy"},
        {"grade": "gentle", "deal": "1"},
        {"grade": "gentle", "winnable": True},
        {"grade": "gentle", "rules": "accordion-wild"},
    ],
)
def test_a_game_that_cannot_be_dealt(client, body):
    assert refusal(client.offer_game(**body)) == UNREADABLE
    assert not client.cookies


@pytest.mark.parametrize("content", ["", "{", "[]", "{}"])
def test_a_body_that_cannot_be_read(client, content):
    assert refusal(client.post(f"{API}/games", content=content, headers=JSON)) == UNREADABLE


@pytest.mark.parametrize(
    "path",
    [
        "/leaderboard/accordion?period=year",
        "/leaderboard/accordion?aid=some",
        "/leaderboard/accordion?deal=0",
        "/daily/accordion?date=2026-02-30",
        "/league/accordion?week=soon",
        "/deals/accordion/0",
    ],
)
def test_a_query_that_cannot_be_read(client, path):
    assert refusal(client.get(API + path)) == UNREADABLE


@pytest.mark.parametrize("name", ["W" * 24, "雀" * 24, "👍🏽" * 24, "שלום", "<b>&'\""])
@on_each_engine
def test_a_name_in_any_script(client, name):
    assert client.rename(name) == name


@pytest.mark.parametrize("name", ["W" * 25, "", "  ", "\u200b", "a\x00b", "a\x1bb", "a\u202eb"])
def test_a_name_that_is_refused(client, name):
    assert refusal(client.offer_name(name)) == UNREADABLE


def test_the_largest_body(client):
    body = json.dumps({"name": "Wren"})
    assert client.put(f"{API}/me", content=body.ljust(16 * KB), headers=JSON).status_code == 200
    assert refusal(client.put(f"{API}/me", content=body.ljust(16 * KB + 1), headers=JSON)) == TOO_LARGE


def test_the_longest_address(client):
    address = f"{API}/leaderboard/accordion?padding="
    assert client.get(address.ljust(8 * KB, "x")).status_code == 200
    assert refusal(client.get(address.ljust(8 * KB + 2, "x"))) == TOO_LARGE
