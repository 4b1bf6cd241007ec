"""Many racers at one moment, several servers, and a restart."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from threading import Barrier

import pytest

from app.features.races.rows import RaceRow
from tests.operations.test_nginx import nginx
from tests.pgbouncer import pgbouncer
from tests.races.racing import game_of, gather, led_to, lines, play, running, seen_by
from tests.servers import running_server, wait_until
from tests.visitor import Visitor, stored


def at_once(*acts):
    together = Barrier(len(acts))

    def act(each):
        together.wait()
        return each()

    with ThreadPoolExecutor(len(acts)) as threads:
        return list(threads.map(act, acts))


def test_the_last_seats_go_to_as_many_as_they_hold(new_visitor, monkeypatch):
    monkeypatch.setattr("app.features.races.race.MOST_RACERS", 4)
    host, *friends = (new_visitor() for _ in range(8))
    race = gather(host)
    answers = at_once(*(partial(each.post, f"/api/v1/races/{race}/join") for each in friends))
    assert sorted(answer.status_code for answer in answers) == [200] * 3 + [422] * 4
    assert len(seen_by(host, race)["players"]) == 4


def test_whoever_gets_in_as_it_starts_has_one_game(named, clock, site):
    host, *friends = named(*"ABCDEF")
    race = gather(host)
    joins = [partial(each.post, f"/api/v1/races/{race}/join") for each in friends]
    start = partial(host.post, f"/api/v1/races/{race}/start")
    *answers, first, second = at_once(*joins, start, start)
    assert [first.status_code, second.status_code] == [200, 200]
    assert {answer.json().get("error") for answer in answers} <= {None, "race_begun"}
    racers = [host, *(each for each, answer in zip(friends, answers, strict=True) if answer.is_success)]
    clock.advance(seconds=5)
    assert len({game_of(each, race)["id"] for each in racers}) == len(racers) == stored(site)[1]


def test_all_end_together_and_all_ask_for_a_rematch(named, clock, driver, number):
    racers = named(*"ABCD")
    race = running(clock, *racers)
    at_once(*(partial(each.step, game_of(each, race), "resign") for each in racers))
    assert {seen["status"] for seen in at_once(*(partial(seen_by, each, race) for each in racers))} == {
        "over"
    }
    assert {game_of(each, race)["deal"] for each in racers} == {number}

    [rematch] = set(
        map(led_to, at_once(*(partial(each.post, f"/race/{race}/rematch") for each in racers * 2)))
    )
    assert (len(seen_by(racers[0], rematch)["players"]), driver.rows_in(RaceRow)) == (4, 2)


@pytest.mark.thorough
def test_a_race_through_two_servers_and_a_restart(database_url, tmp_path):
    """On PostgreSQL, they are behind PgBouncer. The last is behind nginx."""
    with ExitStack() as stack:
        wren, vole = (
            stack.enter_context(Visitor(timeout=60, trust_env=False, verify=False)) for _ in range(2)
        )
        url = (
            database_url
            if database_url.startswith("sqlite")
            else stack.enter_context(pgbouncer(database_url))
        )
        with running_server(url) as one, running_server(url) as other:
            wren.base_url, vole.base_url = one.url, other.url
            race = gather(wren, vole)
            wren.post(f"/api/v1/races/{race}/start").raise_for_status()
            wait_until(lambda: seen_by(vole, race)["game"])
            game = play(wren, race, 2)
            wait_until(lambda: 'data-seat="1" data-left="50"' in vole.get(f"/race/{race}/strip").text)
        again = stack.enter_context(running_server(url))
        with nginx(tmp_path, f"location / {{ proxy_pass {again.url}; }}") as proxy:
            wren.base_url = vole.base_url = proxy
            assert 'data-seat="1" data-left="50"' in vole.get(f"/race/{race}/strip").text
            assert game_of(wren, race) == game
            assert lines(vole, race, "score", "status") == [(50, "playing"), (52, "playing")]
            play(vole, race), play(wren, race)
            assert seen_by(wren, race)["status"] == "over"
            assert "ERROR" not in again.output
