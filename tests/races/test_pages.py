import re

import pytest
from sqlalchemy import event

from app.play.players import stamps
from app.play.players.cookies import COOKIE
from tests.races.racing import game_of, gather, led_to, lines, play, resign, running, seen_by, stage_of
from tests.servers import CHECKOUT
from tests.visitor import stored, words_of

pytestmark = pytest.mark.sqlite_only


def test_opening_a_race_starts_and_joins_nothing(visitor, friend, site):
    race = led_to(visitor.post("/race", data={"rules": "five-piles"}))
    lobby, invitation = visitor.get(f"/race/{race}"), friend.get(f"/race/{race}")
    assert (stage_of(lobby), stage_of(invitation)) == ("lobby host", "invited")
    assert f'value="http://idle.test/race/{race}"' in lobby.text and "QR code" in lobby.text
    assert "The player with the fewest cards wins" in words_of(invitation)
    assert (stored(site), seen_by(visitor, race)["status"]) == ([1, 0], "waiting")


def test_a_stranger_whose_answer_was_lost_joins_once(visitor, friend, new_visitor, site):
    race = gather(visitor)
    form = {"press": re.search(r'name="press" value="(\w+)"', friend.get(f"/race/{race}").text)[1]}
    form["player_name"] = "<b>Vole</b>"
    new_visitor().post(f"/race/{race}/join", data=form)
    friend.post(f"/race/{race}/join", data=form)
    assert lines(friend, race, "name")[1:] == [("<b>Vole</b>",)]
    assert "<b>Vole" not in visitor.get(f"/race/{race}").text
    assert stored(site) == [2, 0]


def test_a_name_that_cannot_be_taken_joins_nobody(visitor, friend, site):
    refused = friend.post(f"/race/{gather(visitor)}/join", data={"player_name": "V" * 25})
    assert (refused.status_code, stored(site)) == (422, [1, 0])
    assert "too long" in words_of(refused)


def test_a_host_who_leaves_hands_over_and_the_last_racer_ends_the_race(named):
    wren, vole = named("Wren", "Vole")
    race = gather(wren, vole)
    for _ in range(2):
        assert led_to(wren.post(f"/race/{race}/leave")) == "/"
    assert stage_of(vole.get(f"/race/{race}")) == "lobby host"
    vole.post(f"/race/{race}/leave")
    assert vole.get(f"/race/{race}").status_code == 404


def lobby_of(visitor, race):
    listed = re.findall(r"(\w+) (?:\(you\)|(here|away))", words_of(visitor.get(f"/race/{race}")))
    return [(name, presence or "here") for name, presence in listed]


def ids_to_remove(host, race):
    return re.findall(r'name="racer" value="(\w+)"', host.get(f"/race/{race}").text)


def test_others_take_over_from_a_host_who_is_away(named, clock):
    wren, vole, newt = named("Wren", "Vole", "Newt")
    race = gather(wren, vole, newt)
    for _ in range(3):
        clock.advance(seconds=40)
        assert stage_of(newt.get(f"/race/{race}/live")) == "lobby"
        wren.get(f"/race/{race}/live")
    assert newt.post(f"/race/{race}/host").status_code == 422

    clock.advance(seconds=60)
    assert stage_of(newt.get(f"/race/{race}/live")) == "lobby stalled"
    assert [each.post(f"/race/{race}/host").status_code for each in (newt, newt, vole)] == [303, 303, 422]
    assert lines(wren, race, "name") == [("Newt",), ("Wren",), ("Vole",)]
    assert newt.post(f"/api/v1/races/{race}/start").json()["status"] == "running"


def test_others_take_over_from_a_host_who_is_there_and_never_starts(named, clock):
    wren, vole = named("Wren", "Vole")
    race = gather(wren, vole)
    for seconds, stage in ((180, "lobby"), (1, "lobby stalled")):
        clock.advance(seconds=seconds)
        wren.get(f"/race/{race}")
        assert stage_of(vole.get(f"/race/{race}")) == stage
    assert stage_of(vole.post(f"/race/{race}/host", follow_redirects=True)) == "lobby host"


def test_the_lobby_shows_who_is_there_and_starts_without_the_absent(named, clock):
    wren, vole, newt = named("Wren", "Vole", "Newt")
    race = gather(wren, vole, newt)
    clock.advance(seconds=15)
    vole.get("/faq")
    assert lobby_of(wren, race) == [("Wren", "here"), ("Vole", "here"), ("Newt", "away")]
    assert "Start without Newt Start with everyone" in words_of(wren.get(f"/race/{race}"))

    wren.post(f"/race/{race}/start", data={"without_absent": "yes"})
    clock.advance(seconds=5)
    resign(wren, race), resign(vole, race)
    assert (seen_by(wren, race)["status"], stage_of(newt.get(f"/race/{race}"))) == ("over", "late over")


def test_whoever_is_removed_cannot_come_back_even_to_a_rematch(named, clock):
    wren, vole, rude = named("Wren", "Vole", "Rude")
    race = gather(wren, vole, rude)
    form = {"racer": ids_to_remove(wren, race)[1]}
    assert (ids_to_remove(vole, race), vole.post(f"/race/{race}/remove", data=form).status_code) == ([], 422)
    assert [wren.post(f"/race/{race}/remove", data=form).status_code for _ in range(2)] == [303, 303]
    rude.post(f"/race/{race}/leave")
    assert rude.post(f"/api/v1/races/{race}/join").json()["error"] == "removed"

    wren.post(f"/race/{race}/start")
    clock.advance(seconds=5)
    resign(wren, race)
    rematch = led_to(wren.post(f"/race/{race}/rematch"))
    assert lines(wren, rematch, "name") == [("Wren",), ("Vole",)]
    assert rude.post(f"/api/v1/races/{rematch}/join").json()["error"] == "removed"
    page = rude.open(f"/race/{race}")
    assert (stage_of(page), "Vole" in page.text, "/race/" in rude.get("/friends").text) == (
        "removed",
        False,
        False,
    )


def test_start_keeps_the_name_that_the_host_typed(visitor):
    race = gather(visitor)
    assert visitor.post(f"/race/{race}/start", data={"player_name": "W" * 25}).status_code == 422
    assert seen_by(visitor, race)["status"] == "waiting"
    visitor.post(f"/race/{race}/start", data={"player_name": "Wren"})
    assert lines(visitor, race, "name") == [("Wren",)]


def test_a_full_race_offers_no_join(named, visitor, monkeypatch):
    monkeypatch.setattr("app.features.races.race.MOST_RACERS", 2)
    wren, vole = named("Wren", "Vole")
    race = gather(wren, vole)
    full = words_of(visitor.get(f"/race/{race}"))
    assert "This race is full" in full and "Join the race" not in full
    vole.post(f"/race/{race}/leave")
    assert "Join the race" in words_of(visitor.get(f"/race/{race}"))


@pytest.mark.parametrize(
    ("host", "is_local"),
    [
        ("127.0.0.1:8000", True),
        ("localhost", True),
        ("[::1]", True),
        ("192.0.2.7", False),
        ("idle.test", False),
    ],
)
def test_the_lobby_says_when_its_link_works_only_on_this_machine(new_visitor, host, is_local):
    visitor = new_visitor(base_url=f"http://{host}")
    words = words_of(visitor.get(f"/race/{gather(visitor)}"))
    found = re.search("works only on this computer.* “(.+)” in (docs/.+md)", words)
    assert bool(found) == is_local
    assert not found or f"## {found[1]}\n" in (CHECKOUT / found[2]).read_text()


def test_a_latecomer_sees_the_scores_and_the_time_left(named, visitor, clock):
    wren, vole = named("Wren", "Vole")
    race = running(clock, wren, vole)
    play(vole, race, 2)
    clock.advance(minutes=4)
    page = visitor.get(f"/race/{race}")
    assert "1 Vole 50 piles 2 Wren 52 piles The race ends in 11 minutes at most." in words_of(page)
    assert "data-card" not in page.text
    clock.advance(minutes=11)
    assert "This race is over" in words_of(visitor.get(f"/race/{race}"))


def test_the_table_has_the_strip_and_the_strip_says_only_what_changed(named, visitor, clock, number):
    wren, vole = named("Wren", "Vole")
    race = running(clock, wren, vole)
    assert f'data-address="/race/{race}/strip"' in wren.open(f"/race/{race}").text
    strip = wren.get(f"/race/{race}/strip")
    known = dict(re.findall(r'data-(stage|version)="(\w+)"', strip.text))
    clock.advance(seconds=1)
    assert wren.get(f"/race/{race}/strip", params=known).status_code == 204
    play(vole, race, 2)
    clock.advance(seconds=0.2)
    assert words_of(wren.get(f"/race/{race}/strip", params=known)) == "2nd of 2 Vole 50"
    assert visitor.get(f"/race/{race}/strip").status_code == 404


def test_racers_who_ask_at_one_moment_share_one_read(named, clock, site):
    racers = named("Wren", "Vole", "Newt")
    race, statements = running(clock, *racers), []
    for racer in racers:
        racer.get(f"/race/{race}/strip")
    clock.advance(seconds=1)
    event.listen(site.database.engine, "before_cursor_execute", lambda *given: statements.append(given[2]))
    asked = [f"/race/{race}/strip?as={stamps.of_player(racer.cookies[COOKIE])}" for racer in racers * 2]
    assert [racer.get(each).status_code for racer, each in zip(racers * 2, asked, strict=True)] == [200] * 6
    assert len(statements) == 2


def test_the_standings_have_replays_for_racers_once_the_race_is_over(named, visitor, clock, number):
    wren, vole, newt = named("Wren", "Vole", "Newt")
    race = running(clock, wren, vole, newt)
    clock.advance(seconds=75)
    play(vole, race)
    assert stage_of(vole.get(f"/race/{race}")) == "done"
    assert f'href="/race/{race}/standings">Standings' in vole.get("/me").text
    assert wren.post(f"/race/{race}/rematch").status_code == 422
    assert [each.get(f"/race/{race}/replay/2").status_code for each in (wren, vole)] == [404, 404]
    resign(wren, race), play(newt, race, 1), resign(newt, race)

    standings = wren.get(f"/race/{race}")
    assert f"Vole won {game_of(vole, race)['score']} piles in 1:15 You came 3rd of 3." in words_of(standings)
    assert "Vole won Accordion · you were 3rd of 3 · 11 Mar 2026" in words_of(wren.get("/friends"))
    voles, newts = re.findall(r'href="(/race/\w+/replay/\d)"', standings.text)
    assert "data-score" not in wren.get(voles).text
    assert "by Vole" in words_of(wren.agree(voles))
    assert "51 piles, by Newt" in words_of(wren.get(newts))
    assert visitor.get(voles).status_code == 404


def test_a_rematch_seats_every_racer_wherever_they_are(named, clock):
    wren, vole, newt = named("Wren", "Vole", "Newt")
    race = running(clock, wren, vole, newt)
    resign(newt, race), resign(wren, race)
    rematch = led_to(newt.post(f"/race/{race}/rematch"))
    assert lobby_of(newt, rematch) == [("Newt", "here"), ("Wren", "here"), ("Vole", "here")]
    assert "Last race · See the scores" in words_of(newt.get(f"/race/{rematch}"))
    assert stage_of(wren.get(f"/race/{race}/live")) == "rematch"
    assert stage_of(vole.get(f"/race/{race}/strip")) == "playing"

    clock.advance(seconds=6)
    assert led_to(wren.post(f"/race/{race}/rematch")) == led_to(wren.get(f"/race/{race}")) == rematch
    assert lobby_of(wren, rematch) == [("Newt", "here"), ("Wren", "here"), ("Vole", "away")]
    resign(vole, race)
    assert stage_of(vole.open(f"/race/{race}")) == "lobby"


def test_a_racer_who_is_started_in_a_rematch_can_first_end_their_game(named, clock):
    wren, vole = named("Wren", "Vole")
    race = running(clock, wren, vole)
    resign(wren, race)
    rematch = led_to(wren.post(f"/race/{race}/rematch"))
    wren.post(f"/race/{rematch}/start")
    clock.advance(seconds=5)
    assert game_of(wren, rematch)["piles"] != game_of(vole, race)["piles"]
    for each in (race, rematch):
        assert re.findall('data-address="(.*?)"', vole.open(f"/race/{each}").text) == [f"/race/{each}/strip"]
    resign(vole, race)
    assert vole.open(f"/race/{race}").url.path == f"/game/{game_of(vole, rematch)['id']}"


def test_any_earlier_link_leads_to_the_present_lobby_in_one_step(named, visitor, clock):
    wren, vole = named("Wren", "Vole")
    races = [gather(wren, vole)]
    for _ in range(3):
        wren.post(f"/race/{races[-1]}/start")
        clock.advance(seconds=5)
        resign(wren, races[-1]), resign(vole, races[-1])
        races.append(led_to(wren.post(f"/race/{races[-1]}/rematch")))
    assert {led_to(each.get(f"/race/{race}")) for each in (vole, visitor) for race in races[:-1]} == {
        races[-1]
    }
    assert stage_of(visitor.get(f"/race/{races[-1]}")) == "invited"
    assert f'/game/{game_of(vole, races[0])["id"]}"' in vole.get(f"/race/{races[0]}/standings").text


def test_two_racers_of_one_name_are_told_apart(named, visitor, clock):
    sam, other, wren = named("Sam", "Sam", "Wren")
    race = gather(sam, other, wren)
    assert re.search(r"Race Sam #\w{4} at", words_of(visitor.get(f"/race/{race}")))
    sam.post(f"/race/{race}/start")
    clock.advance(seconds=5)
    tags = re.findall(r"Sam ?#(\w{4})", words_of(wren.get(f"/race/{race}/strip")))
    assert len(set(tags)) == 2
    play(other, race, 1)
    for each in (sam, other, wren):
        resign(each, race)
    assert f"Sam #{tags[1]} won" in words_of(wren.get(f"/race/{race}"))


@pytest.mark.parametrize(("moves", "heading"), [(0, "Nobody won"), (1, "A draw")])
def test_giving_up_first_wins_nothing(named, clock, moves, heading):
    racers = named("Wren", "Vole")
    race = running(clock, *racers)
    for racer in racers:
        clock.advance(seconds=1)
        play(racer, race, moves), resign(racer, race)
    assert f">{heading}</h1>" in racers[0].get(f"/race/{race}").text
    assert lines(racers[0], race, "rank") == [(1,), (1,)]


def test_a_clubs_page_offers_its_open_race(named, visitor, clock):
    wren, vole = named("Wren", "Vole")
    club = wren.post("/api/v1/clubs", json={"name": "Hedge"}).json()
    vole.post("/api/v1/clubs/join", json={"invite": club["invite"]})
    form = {"rules": "accordion", "club": club["id"]}

    def offered():
        return re.findall(r'href="/race/(\w+)">Join in', vole.get(f"/clubs/{club['id']}").text)

    assert (offered(), visitor.post("/race", data=form).status_code) == ([], 404)
    race = led_to(wren.post("/race", data=form))
    assert (offered(), led_to(vole.post("/race", data=form))) == ([race], race)
    clock.advance(minutes=11)
    assert offered() == []
    wren.get(f"/race/{race}")
    assert offered() == [race]
    wren.post(f"/race/{race}/start")
    assert offered() == []
