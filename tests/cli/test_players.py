import io

import pytest

from app.play import finishes
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from tests.servers import run_command


def test_players_are_listed_newest_first_and_found_in_any_case(idle_year, database_url, driver):
    hedgehog, wren = driver.join("Ёжик"), driver.join("Wren %")
    driver.finish(hedgehog)
    _, output = idle_year(database_url, "players")
    assert [line.split() for line in output.splitlines()[1:]] == [
        [wren.id, "2026-03-04", "0", "shown", "Wren", "%"],
        [hedgehog.id, "2026-03-04", "1", "shown", "Ёжик"],
    ]
    for text, found, other in [("ёЖ", hedgehog, wren), ("%", wren, hedgehog)]:
        _, output = idle_year(database_url, "players", "list", text)
        assert found.id in output and other.id not in output
    assert "There are more" in idle_year(database_url, "players", "list", "--limit", 1)[1]
    assert idle_year(database_url, "players", "list", "vole") == (0, "No players found.\n")


def test_a_name_prints_on_a_terminal_that_lacks_its_script(database_url, driver):
    driver.join("山雀")
    result = run_command(database_url, "players", PYTHONIOENCODING="ascii")
    assert (result.returncode, result.stdout.split()[-1]) == (0, r"\u5c71\u96c0")


def test_a_reset_name_changes_on_the_boards(idle_year, database_url, driver):
    driver.finish(driver.join("Rude Word"), 12)
    status, output = idle_year(database_url, "players", "reset-name", "Rude Word")
    [(name, _)] = driver.ranking()
    assert status == 0 and name != "Rude Word" and name in output


@pytest.mark.parametrize("page", ["replay", "challenge"])
def test_a_hidden_player_plays_on_unseen_until_unhidden(idle_year, database_url, driver, page):
    wren = driver.join("Wren")
    finish_id = driver.finish(wren, 12).finish_id
    assert idle_year(database_url, "players", "hide", f"https://games.example/{page}/{finish_id}")[0] == 0
    driver.finish(driver.read(players.find, driver.tokens["Wren"]), 10)
    assert driver.ranking() == driver.ranking(driver.board(1)) == []
    assert driver.read(finishes.name_of, driver.read(finishes.get, finish_id).player_id, None) == "A player"
    assert idle_year(database_url, "players", "unhide", wren.id)[0] == 0
    assert driver.ranking() == [("Wren", 10)]


@pytest.mark.parametrize(("text", "cause"), [("Wren", "2 players"), ("\x1b[2J\udcff", "No player")])
def test_an_unclear_player_is_refused(idle_year, database_url, driver, text, cause):
    for _ in range(2):
        driver.finish(driver.join("Wren"))
    status, output = idle_year(database_url, "players", "hide", text)
    assert status == 2 and cause in output and "\x1b" not in output
    assert len(driver.ranking()) == 2


def test_no_database_is_made_by_asking_about_one(idle_year, tmp_path):
    status, output = idle_year(f"sqlite:///{tmp_path}/typo.db", "players")
    assert status == 2 and "typo.db" in output
    assert list(tmp_path.iterdir()) == []


def test_a_player_is_deleted_only_when_that_is_agreed(idle_year, database_url, driver, monkeypatch):
    for name in ("Wren", "Vole", "Newt"):
        driver.finish(driver.join(name), 12)
    for answer in ("n\n", ""):
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        status, output = idle_year(database_url, "players", "delete", "Wren")
        assert status == 2 and "Nothing was deleted" in output and len(driver.ranking()) == 3
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert idle_year(database_url, "players", "delete", "Wren")[0] == 0
    assert idle_year(database_url, "players", "delete", "Vole", "--yes")[0] == 0
    assert (driver.ranking(), driver.rows_in(PlayerRow)) == ([("Newt", 12)], 1)
