"""What the rest of the site says to a player who has a race, or has had a strict game."""

import re

import pytest

from tests.games import new_game
from tests.races.racing import gather, led_to, play, resign, running, stage_of
from tests.servers import wait_until
from tests.visitor import score_of, words_of

pytestmark = pytest.mark.sqlite_only


def banner_of(visitor, address="/faq"):
    """Its stage and its race. An open page is told the same."""
    page, asked = visitor.get(address), visitor.get("/race/mine/banner")
    if 'class="banner"' not in page.text:
        assert asked.status_code == 404
        return None
    assert stage_of(page) == stage_of(asked)
    return tuple(stage_of(page).split())


def test_every_page_leads_back_to_a_race_until_no_rematch_is_likely(named, clock):
    wren, vole = named("Wren", "Vole")
    assert banner_of(vole) is None
    race = gather(wren, vole)
    for address in ("/how-to-play/accordion", "/", "/play/five-piles/1", "/me"):
        assert banner_of(vole, address) == ("lobby", race)
        assert f'href="/race/{race}">Go to it' in vole.get(address).text
    assert 'class="banner"' not in vole.get(f"/race/{race}").text

    wren.post(f"/race/{race}/start")
    assert banner_of(vole) == ("countdown", race)
    clock.advance(seconds=5)
    assert banner_of(vole) == ("playing", race)
    resign(vole, race)
    assert "You are 1st of 2 in your race." in words_of(vole.get("/faq"))
    clock.advance(minutes=15)
    assert banner_of(wren) == ("over", race)
    clock.advance(minutes=10)
    assert banner_of(wren) is None

    rematch = led_to(vole.post(f"/race/{race}/rematch"))
    assert banner_of(wren) == ("lobby", rematch)
    wren.post(f"/race/{rematch}/leave")
    assert banner_of(wren) is None


def test_a_lobby_that_everyone_left_an_hour_ago_follows_nobody_until_it_is_opened(named, clock):
    wren, vole = named("Wren", "Vole")
    race = gather(wren, vole)
    for _ in range(2):
        clock.advance(minutes=59)
        assert banner_of(vole) == ("lobby", race)
    clock.advance(hours=1)
    assert banner_of(wren) is banner_of(vole) is None
    wren.get(f"/race/{race}")
    assert banner_of(vole) == ("lobby", race)


def test_a_forgotten_lobby_hides_no_rematch(named, clock):
    wren, vole = named("Wren", "Vole")
    gather(vole)
    race = running(clock, wren, vole)
    resign(wren, race), resign(vole, race)
    banner_of(vole)
    rematch = led_to(wren.post(f"/race/{race}/rematch"))
    assert banner_of(vole) == ("lobby", rematch)


def test_the_last_finisher_is_not_told_that_they_are_first(named, clock, number):
    wren, vole = named("Wren", "Vole")
    race = running(clock, wren, vole)
    for racer in (wren, vole):
        clock.advance(minutes=1)
        game = play(racer, race)
    words = words_of(vole.get(f"/game/{game['id']}"))
    assert f"{game['score']} piles left" in words and not re.search("1st|best so far", words)


def test_restart_leads_to_a_casual_game_and_the_standings_to_the_races(named, clock, number):
    [wren] = named("Wren")
    race = running(clock, wren)
    address = f"/game/{resign(wren, race)['id']}"
    led = wren.press(wren.get(address), do="restart").headers["hx-redirect"]
    casual = wren.get(led)
    assert led == f"/play/accordion/{number}"
    assert "A race" not in words_of(casual) and 'class="strip"' not in casual.text

    wren.press(casual, move=new_game("accordion", int(number)).position.moves[0])
    assert f'href="{address}"' in wren.get(f"/race/{race}").text
    raced = wren.open(address)
    assert "Accordion Race" in words_of(raced) and score_of(raced) == 52


def test_a_rated_game_has_its_change_and_its_result_on_my_page_and_restarts_as_a_casual_one(visitor, number):
    game = visitor.step(visitor.start(rated=True), "resign").json()
    wait_until(lambda: visitor.state(game)["rating"])
    change, page = visitor.state(game)["rating"], visitor.get("/me")
    assert f"rating {change['before']:,} → {change['after']:,}" in words_of(page)
    assert f'href="/game/{game["id"]}">Result' in page.text

    result = visitor.get(f"/game/{game['id']}")
    casual = visitor.get(visitor.press(result, do="restart").headers["hx-redirect"])
    assert ["rated game" in each.text.split("</title>")[0].lower() for each in (result, casual)] == [
        True,
        False,
    ]


def test_a_racer_who_has_finished_may_have_the_puzzles_hint(named, clock):
    wren, vole = named("Wren", "Vole")
    race = running(clock, wren, vole)
    resign(wren, race)
    hints = [each.press(each.open("/daily/puzzle"), do="hint").status_code for each in (wren, vole)]
    assert hints == [200, 409]
