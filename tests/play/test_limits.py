"""Whatever stores a row counts against a limit, and a page that only shows things needs no write."""

from datetime import timedelta

import pytest
from sqlalchemy import event
from sqlmodel import func, select

from app.engine.purpose import Purpose
from app.platform import rates
from app.platform.database.connection import Database, Outage
from app.play import deadlines, strict
from app.play.players import store as players
from app.play.players.cookies import COOKIE
from app.play.rows import IS_SEALED, GameRow, HelpRow
from app.site.account import erasing
from tests.games import careless_game
from tests.records import ACCORDION
from tests.visitor import stored


@pytest.fixture(autouse=True)
def low_limits(monkeypatch):
    for rate in ("new games", "finished games", "other changes"):
        monkeypatch.setitem(rates.RATES, rate, (4, "minute"))


def count(site, *conditions, row=GameRow):
    with site.database.reading() as records:
        return records.exec(select(func.count()).select_from(row).where(*conditions)).one()


def race_of(host, *friends):
    race = host.post("/api/v1/races", json={"rules": "accordion"}).json()
    for friend in friends:
        friend.post(f"/api/v1/races/{race['id']}/join").raise_for_status()
    return f"/api/v1/races/{race['id']}"


def test_starting_a_race_counts_each_racers_game(site, visitor, new_visitor):
    friends = [new_visitor(f"192.0.2.{number}") for number in range(2, 5)]
    statuses = [visitor.post(f"{race_of(visitor, *friends)}/start").status_code for _ in range(2)]
    assert (statuses, count(site)) == ([200, 429], 4)


def test_any_other_new_row_counts(site, visitor):
    visitor.start()
    asked = (visitor.post(f"/agree/help/accordion/{deal}", data={"then": "/me"}) for deal in range(1, 7))
    assert [answer.status_code for answer in asked] == [303] * 4 + [429] * 2
    assert count(site, row=HelpRow) == 4
    assert visitor.put("/api/v1/me", json={"name": "Ada"}).status_code == 200  # It adds no row.


def test_a_finish_counts_and_a_move_does_not(site, visitor, monkeypatch):
    site.rates.charge("finished games", "192.0.2.1", 4)
    *moves, last = careless_game("accordion", 5).moves
    state = visitor.play(visitor.start(deal="5"), *moves)
    assert visitor.step(state, move=last).status_code == 429
    assert (visitor.state(state), visitor.board(), stored(site)) == (state, [], [1, 1])


@pytest.fixture
def overdue(site, visitor, clock):
    visitor.put("/api/v1/me", json={"name": "Ada"})
    with site.database.writing() as records:
        player = players.find(records, visitor.cookies[COOKIE])
        for _ in range(12):
            strict.begin(records, player.id, strict.draw(ACCORDION), Purpose("race", "gone"), clock.now)
    clock.now += strict.TIME_ALLOWED + timedelta(seconds=1)


def test_a_page_ends_only_a_few_games_and_the_caretaker_ends_the_rest(site, visitor, overdue):
    commits = []
    event.listen(site.database.engine, "commit", commits.append)
    visitor.get("/").raise_for_status()
    assert (len(commits), count(site, IS_SEALED)) == (1, 8)
    deadlines.catch_up_all(site, lambda: False)
    assert count(site, IS_SEALED) == 0


@pytest.mark.sqlite_only
def test_pages_show_while_nothing_can_be_written(site, visitor, clock, overdue, monkeypatch):
    lobby, finished = (
        race_of(visitor).replace("/api/v1/races", "/race"),
        visitor.finish(careless_game("accordion", 5)),
    )
    rated = visitor.start(rated=True)
    clock.advance(minutes=16)

    def full(_database):
        raise Outage("database or disk is full")

    monkeypatch.setattr(Database, "writing", full)
    pages = [
        "/",
        "/me",
        "/me/games",
        "/me/export",
        "/daily",
        "/daily/accordion",
        "/practice",
        "/rated/accordion",
    ]
    pages += ["/ratings/accordion", "/api/v1/games", "/api/v1/me", "/play/accordion/5", lobby]
    pages += [f"/game/{rated['id']}", f"/replay/{finished['finish']}", f"/review/{finished['id']}"]
    for address in pages:
        shown = visitor.get(address, headers={"Referer": "http://idle.test/faq"}, follow_redirects=True)
        assert shown.status_code == 200, address


def test_a_race_does_not_wait_for_a_racer_who_is_being_deleted(site, visitor, friend, clock):
    race = race_of(visitor, friend)
    visitor.post(f"{race}/start")
    clock.advance(seconds=6)
    with site.database.writing() as records:
        erasing.begin(records, players.find(records, friend.cookies[COOKIE]), clock.now)
    visitor.step({"id": visitor.get(race).json()["game"], "revision": 0}, "resign")
    assert visitor.get(race).json()["status"] == "over"
