import re

import pytest
from sqlalchemy import event

from tests.races.racing import game_of, gather, led_to, lines, play, resign, running, seen_by, stage_of
from tests.visitor import stored, words_of

pytestmark = pytest.mark.sqlite_only


def test_opening_a_race_starts_and_joins_nothing(visitor, friend, site):
    race = led_to(visitor.post("/race", data={"rules": "five-piles"}))
    lobby, invitation = visitor.get(f"/race/{race}"), friend.get(f"/race/{race}")
    assert (stage_of(lobby), stage_of(invitation)) == ("lobby host", "invited")
    assert f'value="http://idle.test/race/{race}"' in lobby.text and "QR code" in lobby.text
    assert "Fewest cards wins" in words_of(invitation)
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


def test_a_host_can_be_replaced_only_while_away(named, clock):
    wren, vole, newt = named("Wren", "Vole", "Newt")
    race = gather(wren, vole, newt)
    for _ in range(3):
        clock.advance(seconds=40)
        assert stage_of(newt.get(f"/race/{race}/live")) == "lobby"
        wren.get(f"/race/{race}/live")
    assert newt.post(f"/race/{race}/host").status_code == 422

    clock.advance(seconds=61)
    assert stage_of(newt.get(f"/race/{race}/live")) == "lobby away"
    assert [each.post(f"/race/{race}/host").status_code for each in (newt, newt, vole)] == [303, 303, 422]
    assert lines(wren, race, "name") == [("Newt",), ("Wren",), ("Vole",)]
    assert newt.post(f"/api/v1/races/{race}/start").json()["status"] == "running"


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
    assert "Vole" not in visitor.get(f"/race/{race}").text


def test_racers_who_ask_at_one_moment_share_one_read(named, clock, site):
    racers = named("Wren", "Vole", "Newt")
    race, statements = running(clock, *racers), []
    for racer in racers:
        racer.get(f"/race/{race}/strip")
    clock.advance(seconds=1)
    event.listen(site.database.engine, "before_cursor_execute", lambda *given: statements.append(given[2]))
    assert [racer.get(f"/race/{race}/strip").status_code for racer in racers * 2] == [200] * 6
    assert len(statements) == 2


def test_the_standings_have_replays_and_one_rematch(named, visitor, clock, number):
    wren, vole, newt = named("Wren", "Vole", "Newt")
    race = running(clock, wren, vole, newt)
    clock.advance(seconds=75)
    play(vole, race)
    assert stage_of(vole.get(f"/race/{race}")) == "done"
    assert f'href="/race/{race}"' in vole.get("/me").text
    assert wren.post(f"/race/{race}/rematch").status_code == 422
    assert [each.get(f"/race/{race}/replay/2").status_code for each in (wren, vole)] == [404, 404]
    resign(wren, race), play(newt, race, 1), resign(newt, race)

    standings = wren.get(f"/race/{race}")
    assert f"Vole wins {game_of(vole, race)['score']} piles in 1:15 You came 3rd of 3." in words_of(standings)
    voles, newts = re.findall(r'href="(/race/\w+/replay/\d)"', standings.text)
    assert "data-score" not in wren.get(voles).text
    assert "by Vole" in words_of(wren.agree(voles))
    assert "51 piles, by Newt" in words_of(wren.get(newts))
    assert visitor.get(voles).status_code == 404

    rematch = led_to(newt.post(f"/race/{race}/rematch"))
    assert stage_of(wren.get(f"/race/{race}")) == "over rematch"
    assert {led_to(each.post(f"/race/{race}/rematch")) for each in (wren, newt)} == {rematch}
    assert "Newt host Wren Not here yet: Vole." in words_of(wren.get(f"/race/{rematch}"))
    assert f'href="/race/{rematch}"' in visitor.get(f"/race/{race}").text


def test_a_rematch_need_not_wait_for_one_who_has_walked_away(named, clock):
    wren, vole = named("Wren", "Vole")
    race = running(clock, wren, vole)
    resign(wren, race)
    rematch = led_to(wren.post(f"/race/{race}/rematch"))
    wren.post(f"/race/{rematch}/start")
    clock.advance(seconds=5)
    assert game_of(wren, rematch)["piles"] != game_of(vole, race)["piles"]
    resign(vole, race)
    assert stage_of(vole.post(f"/race/{race}/rematch", follow_redirects=True)) == "late"


def test_a_clubs_page_offers_its_open_race(named, visitor, clock):
    wren, vole = named("Wren", "Vole")
    club = wren.post("/api/v1/clubs", json={"name": "Hedge"}).json()
    vole.post("/api/v1/clubs/join", json={"invite": club["invite"]})
    form = {"rules": "accordion", "club": club["id"]}

    def offered():
        return re.findall(r'href="/race/(\w+)"', vole.get(f"/clubs/{club['id']}").text)

    assert (offered(), visitor.post("/race", data=form).status_code) == ([], 404)
    race = led_to(wren.post("/race", data=form))
    assert (offered(), led_to(vole.post("/race", data=form))) == ([race], race)
    clock.advance(minutes=11)
    assert offered() == []
    wren.get(f"/race/{race}")
    assert offered() == [race]
    wren.post(f"/race/{race}/start")
    assert offered() == []
