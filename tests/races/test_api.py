import pytest

from app.features.races.race import MOST_RACERS
from tests.races.racing import game_of, gather, lines, play, resign, running, seen_by
from tests.visitor import stored


@pytest.mark.parametrize("rules", ["accordion", "five-piles"])
def test_a_race_from_its_link_to_its_standings(named, clock, number, rules):
    wren, vole, newt = named("Wren", "Vole", "Newt")
    race = gather(wren, vole, newt, vole, rules=rules)
    waiting = [
        {"name": name, "score": None, "status": "waiting", "rank": None} for name in ("Wren", "Vole", "Newt")
    ]
    assert seen_by(newt, race) == {
        "id": race,
        "rules": rules,
        "status": "waiting",
        "game": None,
        "players": waiting,
    }

    started = wren.post(f"/api/v1/races/{race}/start").json()
    assert (started["status"], started["game"]) == ("running", None)
    clock.advance(seconds=5)
    games = [game_of(each, race) for each in (wren, vole, newt)]
    assert len({game["id"] for game in games}) == 3
    assert all(game | {"id": ""} == games[0] | {"id": ""} for game in games)
    assert (games[0]["deal"], games[0]["deadline"]) == (None, "2026-03-11T12:15:05Z")

    clock.advance(seconds=60)
    last = play(newt, race)
    assert lines(wren, race, "name", "rank") == [("Newt", 1), ("Wren", 2), ("Vole", 2)]
    clock.advance(seconds=1)
    play(wren, race)
    assert seen_by(wren, race)["status"] == "running"
    resign(vole, race)

    assert seen_by(vole, race)["status"] == "over"
    assert lines(vole, race, "name", "score", "status", "rank") == [
        ("Newt", last["score"], "stuck", 1),
        ("Wren", last["score"], "stuck", 2),
        ("Vole", games[1]["score"], "ended", 3),
    ]
    assert {game_of(each, race)["deal"] for each in (wren, vole, newt)} == {number}
    assert [(entry["name"], entry["seconds"]) for entry in vole.board(rules)] == [("Newt", 60), ("Wren", 61)]
    assert newt.get("/api/v1/me").json()["ratings"][rules] is None


@pytest.mark.sqlite_only
def test_nothing_shows_during_the_countdown(named, number):
    wren, vole = named("Wren", "Vole")
    race = gather(wren, vole)
    wren.post(f"/api/v1/races/{race}/start")
    [listed] = vole.get("/me/export").json()["races"]
    game = listed["game"]
    for address in (f"/api/v1/games/{game}", f"/game/{game}", f"/resume/{game}"):
        assert vole.open(address).status_code == 409, address
    for address in (
        f"/race/{race}",
        f"/race/{race}/live",
        f"/race/{race}/strip",
        "/api/v1/games",
        "/me",
        "/",
    ):
        text = vole.open(address).text
        assert number not in text and "data-card" not in text and '"piles":[[' not in text, address


@pytest.mark.sqlite_only
def test_an_early_finisher_gives_nothing_away(named, clock, number):
    wren, vole = named("Wren", "Vole")
    race = running(clock, wren, vole)
    clock.advance(seconds=60)
    game = play(wren, race)
    assert (game["status"], game["deal"], game["finish"], vole.board()) == ("stuck", None, None, [])
    assert wren.post(f"/api/v1/games/{game['id']}/review").json()["error"] == "strict"
    assert vole.get(f"/api/v1/games/{game['id']}").status_code == 404
    for address in (f"/race/{race}", f"/race/{race}/live", f"/race/{race}/strip", f"/api/v1/races/{race}"):
        assert number not in wren.open(address).text
        text = vole.get(address).text
        assert not [secret for secret in (number, game["id"], "/replay/", *game["moves"]) if secret in text]


def test_those_who_walk_away_are_scored_at_the_deadline(named, clock, number):
    wren, vole, newt = named("Wren", "Vole", "Newt")
    race = running(clock, wren, vole, newt)
    play(vole, race, 3)
    clock.advance(minutes=15, seconds=-1)
    assert seen_by(vole, race)["status"] == "running"
    clock.advance(hours=1)
    assert seen_by(vole, race)["status"] == "over"
    assert lines(vole, race, "score", "status", "rank") == [
        (49, "ended", 1),
        (52, "ended", 2),
        (52, "ended", 2),
    ]


@pytest.mark.sqlite_only
def test_refusals_name_their_cause_and_store_nothing(named, visitor, site):
    wren, vole = named("Wren", "Vole")
    race = gather(wren, vole)

    def refusal(answer):
        return answer.status_code, answer.json()["error"]

    for rules in ("chess", "accordion-wild"):
        assert refusal(visitor.post("/api/v1/races", json={"rules": rules})) == (422, "unreadable")
    for address in (race[:-1], "%00", "ü"):
        assert refusal(visitor.post(f"/api/v1/races/{address}/join")) == (404, "not_found")
    assert refusal(visitor.get(f"/api/v1/races/{race}")) == (404, "not_found")
    assert refusal(visitor.post(f"/api/v1/races/{race}/start")) == (404, "not_found")
    assert refusal(vole.post(f"/api/v1/races/{race}/start")) == (422, "host_only")
    assert stored(site) == [2, 0]

    for _ in range(2):
        wren.post(f"/api/v1/races/{race}/start").raise_for_status()
    assert refusal(visitor.post(f"/api/v1/races/{race}/join")) == (422, "race_begun")
    assert vole.post(f"/api/v1/races/{race}/join").status_code == 200
    assert stored(site) == [2, 2]


@pytest.mark.sqlite_only
def test_thirty_friends_behind_one_address(new_visitor, clock):
    host, *friends, extra = (new_visitor() for _ in range(MOST_RACERS + 1))
    race = gather(host, *friends)
    assert extra.post(f"/api/v1/races/{race}/join").json()["error"] == "limit_reached"
    host.post(f"/api/v1/races/{race}/start").raise_for_status()
    clock.advance(seconds=5)
    assert len({seen_by(friend, race)["game"] for friend in friends}) == 30
