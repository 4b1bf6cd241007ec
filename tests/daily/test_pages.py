"""The daily deal in the player's own day. The clock starts at noon UTC on Wednesday 11 March 2026."""

import html
import re
from datetime import UTC, date, datetime, timedelta

import pytest

from app.features.daily import results as days_results
from app.features.daily.deal_numbers import daily_number
from app.features.daily.streaks import Played, Streaks
from app.games.accordion.puzzle import daily_row
from app.games.rule_sets import RULE_SETS
from tests.daily.dailies import LONDON, LOS_ANGELES, NEW_YORK, TOKYO, Person
from tests.games import careless_game
from tests.visitor import free_cards, words_of


@pytest.fixture
def person(new_visitor, clock):
    return lambda name, zone=None: Person(new_visitor(), clock, name, zone)


def test_today_is_that_of_the_zone_in_the_header_or_the_cookie(visitor, clock):
    clock.now = datetime(2026, 3, 11, 3, tzinfo=UTC)

    def today(**headers):
        return visitor.get("/api/v1/daily/accordion", headers=headers).json().get("date")

    assert today() == today(cookie="idle_year_zone=../../etc") == "2026-03-11"
    assert today(**{"Time-Zone": "america/los angeles"}) == "2026-03-10"
    assert today(cookie=f"idle_year_zone={LOS_ANGELES}") == "2026-03-10"
    refused = visitor.get("/api/v1/daily/accordion", headers={"Time-Zone": "Mars/Olympus"})
    assert (refused.status_code, refused.json()["error"]) == (422, "unreadable")


@pytest.mark.parametrize(
    "address", ["/api/v1/daily/accordion?date={}", "/daily/accordion/{}", "/daily/puzzle/{}"]
)
def test_a_date_opens_once_it_has_begun_anywhere(visitor, clock, address):
    clock.now = datetime(2026, 3, 11, 9, 59, 59, tzinfo=UTC)
    assert visitor.get(address.format("2026-03-12")).status_code == 404
    clock.advance(seconds=1)
    assert visitor.get(address.format("2026-03-12")).status_code == 200


def test_evenings_in_los_angeles_make_a_streak_across_the_change_of_clocks(person):
    wren = person("Wren", LOS_ANGELES)
    for moment in (
        "07T23:30",
        "09T06:50",
        "09T23:00",
    ):  # 15:30 on the 7th, 23:50 on the 8th, 16:00 on the 9th.
        wren.play_at(moment)
    assert "3-day streak" in words_of(wren.web.get("/daily"))
    assert "Wren" in wren.web.get("/leaderboard/accordion/daily/2026-03-08").text


def test_a_daily_counts_though_nobody_opened_its_page(person):
    wren = person("Wren")
    score = wren.play(careless_game("five-piles", daily_number(RULE_SETS["five-piles"], date(2026, 3, 11))))
    assert wren.league("five-piles")[0]["scores"][2] == score


def test_another_days_deal_says_so(visitor, clock):
    def note(day):
        return words_of(visitor.get(f"/daily/{day}"))

    assert "This is" not in note("accordion/2026-03-11")
    assert "This is yesterday’s deal. It is too late to count." in note("accordion/2026-03-10")
    assert "This is tomorrow’s deal. It counts for that day." in note("accordion/2026-03-12")
    assert "This is an earlier day’s puzzle." in note("puzzle/2026-03-01")
    clock.now = datetime(2026, 3, 12, 0, 20, tzinfo=UTC)
    assert "This is yesterday’s deal. It counts if you move within 40 min." in note("accordion/2026-03-11")


def test_after_the_game_come_the_field_the_place_a_countdown_and_a_strip(person):
    wren, vole, robot = person("Wren", TOKYO), person("Vole"), person("Robot")
    best = vole.play(vole.game())
    robot.play(robot.game(), seconds=1)
    score = wren.play(wren.game(nth_best=1))
    panel = wren.web.open("/daily/accordion")
    assert f"You are 2nd of 2 in the day’s results. Scores run from {best} to {score}." in words_of(panel)
    assert "Daily streak: 1. Next daily deal in 2 h 58 min." in words_of(panel)

    results = wren.web.get("/daily/accordion/2026-03-11/results")
    strip = html.unescape(re.search(r'data-copy="(Idle Year daily[^"]+)"', results.text)[1]).splitlines()
    assert strip[2:] == [f"{score} piles left · 1:00 · unaided", "2nd of 2", str(panel.url)]
    assert re.fullmatch("🟩+⬜+", strip[1])
    assert "0:01 · unaided · too fast for a person" in robot.web.get(results.url).text
    assert "2 players" in words_of(results)
    par = wren.web.get(f"/api/v1/deals/accordion/{wren.game().deal.number}").json()["par"]
    assert f"A typical player leaves {par} piles on these cards." in words_of(wren.web.get(results.url))
    assert sum(map(int, re.findall(r'<rect width="(\d+)"', results.text))) == 2
    assert "Too fast for a person" in words_of(robot.web.open("/daily/accordion"))
    assert wren.play(wren.game()) == best
    assert "Your first finish is 2nd of 2" in words_of(wren.web.open("/daily/accordion"))


def test_a_crowded_days_results_lag_for_a_moment_but_never_lack_ones_own(person, clock, monkeypatch):
    monkeypatch.setattr(days_results, "CROWDED", 1)
    wren, vole = person("Wren"), person("Vole")

    def results_for(player):
        return words_of(player.web.get("/daily/accordion/2026-03-11/results"))

    vole.play(vole.game())
    *moves, last = (game := wren.game(nth_best=1)).moves
    state = wren.web.hurry(wren.web.start(deal=str(game.deal.number)), *moves)
    clock.advance(minutes=1)
    assert "1st of 1" in results_for(vole)
    clock.advance(seconds=1)
    wren.web.play(state, last)
    assert "2nd of 2" in results_for(wren) and "1st of 1" in results_for(vole)
    clock.advance(seconds=4)
    assert "2nd of 2" in results_for(wren) and "1st of 2" in results_for(vole)


def test_the_calendar_marks_the_days_played_and_links_each_board(person):
    wren = person("Wren")
    wren.play(wren.game())
    wren.play(wren.game("2026-03-09"))
    calendar = wren.web.get("/daily").text
    assert re.findall(r'href="([^"]+)" class="finished"', calendar) == ["/daily/accordion/2026-03-11/results"]
    assert len(set(re.findall(r"/leaderboard/accordion/daily/[\d-]+", calendar))) == 11


def winning_moves(position):
    if position.outcome.won:
        return []
    for move in position.moves:
        if (rest := winning_moves(position.after(move))) is not None:
            return [move, *rest]
    return None


def test_the_puzzle_is_solved_and_marked_until_tomorrow(visitor, clock):
    table, row = visitor.open("/daily/puzzle"), daily_row(date(2026, 3, 11))
    assert free_cards(table) == list(row)
    for move in winning_moves(RULE_SETS["accordion"].start(row)):
        table = visitor.press(table, move=move)
    assert 'href="/puzzles">More puzzles' in table.text
    assert "You have solved it." in visitor.get("/puzzles").text
    assert visitor.board(aid="solver") == []
    clock.advance(days=1)
    assert "You have solved it." not in visitor.get("/puzzles").text


@pytest.mark.parametrize("subject", ["2026-03-11", "soon", "20260311"])
def test_other_cards_cannot_pass_for_the_puzzle(visitor, subject):
    cards = " ".join(daily_row(date(2026, 3, 10)))
    table = visitor.get("/play/accordion/custom", params={"cards": cards, "for": f"puzzle:{subject}"})
    assert "Your own cards" in table.text and "Daily puzzle" not in table.text


@pytest.mark.parametrize(
    ("first", "last", "counts"),
    [(NEW_YORK, LONDON, True), (LONDON, NEW_YORK, True), (LONDON, LONDON, False)],
)
def test_a_daily_is_in_time_by_the_clock_where_it_began_or_ended(person, clock, first, last, counts):
    wren = person("Wren", first)
    clock.now = datetime(2026, 3, 12, 1, 30, tzinfo=UTC)  # 21:30 on the 11th in New York.
    game = wren.game("2026-03-11")
    score = wren.play(game, 8 * 3600, lambda _: wren.web.headers.update({"Time-Zone": last}))
    assert [line["scores"][2] for line in wren.league()] == [score] * counts
    assert ("too late" in wren.web.open("/daily/accordion/2026-03-11").text) != counts


@pytest.mark.parametrize(
    ("zone", "before", "after"),
    [
        (TOKYO, "2-day streak", "3-day streak"),
        (LOS_ANGELES, "Longest streak: 2 days", "1-day streak · longest 2"),
    ],
)
def test_a_missed_date_ends_a_streak_unless_a_flight_east_took_it(person, clock, zone, before, after):
    wren = person("Wren", LOS_ANGELES)
    wren.play_at("09T16:00")
    wren.play_at("10T16:00")
    wren.web.headers["Time-Zone"] = zone
    clock.now = datetime(2026, 3, 12, 10, tzinfo=UTC)
    assert all(before in words_of(wren.web.get(address)) for address in ("/daily", "/me"))
    wren.play(wren.game())
    assert after in words_of(wren.web.get("/daily"))


def test_summer_time_is_no_flight():
    played = {date(2026, 3, 7): Played(9, -480, -480), date(2026, 3, 9): Played(9, -420, -420)}
    assert Streaks(played).longest == 1


@pytest.mark.parametrize(("days_ago", "streak"), [([], 0), ([0, 1, 3], 2), ([1, 2], 2), ([2, 3], 0)])
def test_a_streak_waits_for_today(days_ago, streak):
    today = date(2026, 3, 1)
    assert Streaks({today - timedelta(days): Played(9) for days in days_ago}).current(today, 0) == streak


def test_an_old_days_strip_has_the_streak_of_that_day(person):
    wren = person("Wren")
    for day in (11, 12, 13):
        wren.play_at(f"{day}T12:00")
    assert "1st of 1 · 2-day streak" in words_of(wren.web.get("/daily/accordion/2026-03-12/results"))


def test_an_evening_is_dated_and_the_boards_turn_by_the_players_clock(person):
    wren = person("Wren", LOS_ANGELES)
    wren.play_at("12T04:17")
    own = wren.web.get("/me")
    for page in (own, wren.web.get(re.search(r'href="(/replay/\w+)"', own.text)[1])):
        assert "11 Mar" in words_of(page) and "12 Mar" not in words_of(page)
    assert "each day at 17:00 your time" in words_of(wren.web.get("/leaderboard/accordion?period=today"))
    assert "each Sunday at 17:00" in words_of(wren.web.get("/leaderboard/accordion?period=week"))


def test_a_replay_and_a_challenge_say_that_they_use_up_the_days_league_score(person, clock):
    wren, vole, newt = person("Wren"), person("Vole"), person("Newt")
    finish = wren.web.finish(wren.game())["finish"]

    def warnings(of):
        pages = (words_of(of.web.get(f"/{kind}/{finish}")) for kind in ("replay", "challenge"))
        return ["league score" in page for page in pages]

    assert warnings(vole) == [True, True]
    table = vole.web.open(f"/play/accordion-wild/{wren.game().deal.number}")
    assert "today’s daily deal, so with help you will get no league score" in words_of(
        vole.web.press(table, do="hint")
    )
    vole.play(vole.game())
    assert warnings(vole) == [False, False]
    clock.advance(days=1)
    assert warnings(newt) == [False, False]


def test_a_puzzle_won_with_a_hint_is_solved(visitor):
    table = visitor.press(visitor.open("/daily/puzzle"), do="hint", agreed="yes")
    for move in winning_moves(RULE_SETS["accordion"].start(daily_row(date(2026, 3, 11)))):
        table = visitor.press(table, move=move)
    assert "with hints" in words_of(table)
    assert "You have solved it." in visitor.get("/puzzles").text
