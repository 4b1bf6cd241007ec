"""A challenge and races that release 1.2.0 stored, once they are migrated. `tests/release` recorded them."""

import re
from contextlib import closing

import pytest
from sqlmodel import delete

from app.platform.database.connection import Database
from app.platform.database.schema import migrate
from app.play.players.cookies import COOKIE
from app.play.rows import HelpRow
from tests.games import careless_game
from tests.release import recording
from tests.visitor import words_of

RELEASED = recording.answers("0015")
VOLE = RELEASED["exports"]["vole"]["name"]
SENT, REPLY = (RELEASED["games"][label]["game"]["finish"] for label in ("challenge", "reply"))


@pytest.fixture(params=recording.ENGINES)
def database_url(request, tmp_path):
    with recording.recorded_database("0015", request.param, tmp_path) as url:
        with closing(Database(url)) as database:
            migrate(database)
        yield url


@pytest.fixture
def device(new_visitor):
    def device(name):
        visitor = new_visitor()
        visitor.cookies.set(COOKIE, RELEASED["cookies"][name], domain="idle.test")
        return visitor

    return device


def test_a_challenge_keeps_its_addresses_its_answer_and_the_finish_that_was_sent(device, visitor, driver):
    wren, vole, comparison = device("wren"), device("vole"), f"/challenge/{SENT}/against/{REPLY}"
    assert 'id="news"' not in wren.get("/").text
    assert "Beat Wren" in words_of(visitor.get(f"/challenge/{SENT}"))
    assert visitor.get(f"/preview/challenge/{SENT}.png").status_code == 200
    assert vole.post(f"{comparison}/answer").headers["location"] == "/play/accordion/468177844"

    driver.write(lambda records: records.exec(delete(HelpRow)))  # Or Wren's next try would have hints.
    tries = (careless_game("accordion", 617, seed) for seed in range(12))
    assert wren.finish(min(tries, key=lambda game: game.outcome.score))["score"] < 17
    for player, verdict in ((wren, f"You drew with {VOLE}"), (vole, "You drew with Wren")):
        assert verdict in words_of(player.get(comparison))
        for address in ("/friends", "/me/challenges", f"/challenge/{SENT}"):
            assert f"{verdict}, 17 to 17" in words_of(player.get(address)), address


def test_races_keep_their_addresses_and_standings(device):
    wren, (first, rematch) = device("wren"), RELEASED["races"]
    assert wren.get(f"/race/{first}").headers["location"] == f"/race/{rematch}"
    for race, released in RELEASED["races"].items():
        assert wren.get(f"/api/v1/races/{race}").json() == released
        shown = re.findall(r'data-left="(\d+)"', wren.open(f"/race/{race}/standings").text)
        assert shown == [str(player["score"]) for player in released["players"]]
    assert re.search(
        rf"You won .* {re.escape(VOLE)} won .* you were 2nd of 3", words_of(wren.get("/friends"))
    )

    lobby = RELEASED["under_way"]["lobby"]
    assert wren.post(f"/api/v1/races/{lobby}/join").json()["status"] == "waiting"
