"""Time zones, the weekly league and clubs, as docs/friends.md gives them."""

import time
from datetime import UTC, date, datetime, timedelta

import pytest

from tests.release.client import API, assert_holds, refusal
from tests.release.recording import on_each_engine

NOT_FOUND, UNREADABLE, LIMIT_REACHED = (404, "not_found"), (422, "unreadable"), (422, "limit_reached")
FIRST_ZONE, LAST_ZONE = "Pacific/Kiritimati", "Etc/GMT+12"
HOURS = {FIRST_ZONE: 14, LAST_ZONE: -12}
MISSED_DAY = {"accordion": 20, "five-piles": 40}


def today_in(zone):
    return (datetime.now(UTC) + timedelta(hours=HOURS[zone])).date().isoformat()


def play_daily(client, rules, daily):
    return client.play_out(client.start(rules, deal=daily["deal"]))


def scores_on(daily, league):
    day = league["days"].index(daily["date"])
    return {entry["name"]: entry["scores"][day] for entry in league["entries"]}


def members(client, club):
    return {entry["name"] for entry in client.read("/league/accordion", club=club["id"])["entries"]}


@pytest.mark.parametrize("zone", HOURS)
def test_today_is_in_the_clients_time_zone(new_client, zone):
    before, daily = today_in(zone), new_client(headers={"Time-Zone": zone}).read("/daily/accordion")
    assert daily["date"] in (before, today_in(zone))
    assert new_client().read("/daily/accordion", date=daily["date"])["deal"] == daily["deal"]


def test_a_browser_names_its_zone_in_a_cookie(new_client):
    first, last = (new_client(headers={"Cookie": f"idle_year_zone={zone}"}) for zone in HOURS)
    assert first.open("/daily/five-piles").table != last.open("/daily/five-piles").table


def test_an_unknown_time_zone(new_client):
    assert (
        refusal(new_client(headers={"Time-Zone": "Mars/Olympus"}).get(f"{API}/daily/accordion")) == UNREADABLE
    )


def test_a_week_runs_from_monday_to_sunday_and_is_this_one_by_default(client):
    days = [f"2026-01-{day:02}" for day in range(5, 12)]
    for day in days[::3]:
        assert_holds(client.read("/league/five-piles", week=day), {"days": days, "entries": []})
    before, days = datetime.now(UTC).date(), client.read("/league/accordion")["days"]
    assert {before, datetime.now(UTC).date()} & set(map(date.fromisoformat, days))


@on_each_engine
@pytest.mark.parametrize("rules", MISSED_DAY)
def test_a_clubs_league_counts_first_finishes_in_time_and_without_the_solver(named, rules):
    west, east = {"Time-Zone": LAST_ZONE}, {"Time-Zone": FIRST_ZONE}  # That date is long over in the east.
    plain, twin, helped = (named(name, headers=west) for name in ("Plain", "Twin", "Helped"))
    late, club = named("Late", headers=east), plain.found_club("Hedgerow")
    daily = plain.read(f"/daily/{rules}")
    helped.ask(helped.start(rules, deal=daily["deal"]), "hint")
    for member in (plain, twin, helped, late):
        member.join_club(club)
        game = play_daily(member, rules, daily)
    again = twin.start(rules, deal=daily["deal"])
    assert twin.play(again, *twin.ask(again, "review")["line"])["status"] == "won"

    league = plain.read(f"/league/{rules}", week=daily["date"], club=club["id"])
    score, missed = min(game["score"], MISSED_DAY[rules]), MISSED_DAY[rules]
    scores = scores_on(daily, league)
    assert scores["Helped"] is scores["Late"] is None and scores["Plain"] == scores["Twin"]
    assert scores["Plain"] in (score, game["score"])
    ahead, behind = (1, 6 * missed + score), (3 if score < missed else 1, 7 * missed)
    assert [(entry["rank"], entry["total"]) for entry in league["entries"]] == [ahead, ahead, behind, behind]


def test_the_public_league_leaves_out_a_programs_pace(named):
    hare, tortoise = named("Hare"), named("Tortoise")
    daily = hare.read("/daily/five-piles")
    game = hare.start("five-piles", deal=daily["deal"])
    while game["legal_moves"]:
        game = hare.play(game, game["legal_moves"][-1])  # Dealing first makes a short game.
    *moves, last = game["moves"]
    slow = tortoise.play(tortoise.start("five-piles", deal=daily["deal"]), *moves)
    time.sleep(len(game["moves"]) / 4)
    tortoise.play(slow, last)
    scores = scores_on(daily, hare.read("/league/five-piles", week=daily["date"]))
    assert scores["Tortoise"] in (game["score"], 40) and scores.get("Hare") is None


@on_each_engine
def test_a_club_is_founded_joined_and_left(named):
    wren, vole = named("Wren"), named("Vole")
    club = wren.found_club(" <b>雀</b> ")
    assert_holds(vole.join_club(club), {"id": club["id"], "name": "<b>雀</b>"})
    assert members(vole, club) == {"Wren", "Vole"}
    assert club["name"] in vole.open("/clubs").text and "Wren" in vole.open(f"/clubs/{club['id']}").text
    assert wren.delete(f"{API}/clubs/{club['id']}/members/me").status_code == 204
    assert members(vole, club) == {"Vole"}
    assert vole.delete(f"{API}/clubs/{club['id']}/members/me").status_code == 204
    assert refusal(wren.offer_invite(club["invite"])) == NOT_FOUND  # It ended with its last member.


def test_a_club_is_for_its_members_only(named, new_client):
    club = named("Wren").found_club("Hedgerow")
    for other in (named("Vole"), new_client()):
        assert other.get(f"/clubs/{club['id']}").status_code == 404
        assert refusal(other.get(f"{API}/league/accordion", params={"club": club["id"]})) == NOT_FOUND
        assert refusal(other.delete(f"{API}/clubs/{club['id']}/members/me")) == NOT_FOUND


def test_an_invitations_link_serves_a_browser_and_the_api(named, server):
    wren, vole = named("Wren"), named("Vole")
    club = wren.found_club("Hedgerow")
    link = f"{server.url}/clubs/join/{club['invite']}"
    page = vole.open(link)
    assert "Hedgerow" in page.text and members(wren, club) == {"Wren"}
    vole.submit(page)
    named("Heron").join_club({"invite": link})
    assert members(wren, club) == {"Wren", "Vole", "Heron"}


@pytest.mark.parametrize("name", ["W" * 25, " ", "a\u202eb"])
def test_a_clubs_name_follows_the_rules_for_a_players(client, name):
    assert refusal(client.offer_club(name)) == UNREADABLE
    assert client.found_club("雀" * 24)["name"] == "雀" * 24


def test_a_club_holds_fifty(client, new_client):
    club, guest = client.found_club("Crowd"), new_client()
    for _ in range(49):
        guest.join_club(club)
        guest.cookies.clear()
    assert refusal(guest.offer_invite(club["invite"])) == LIMIT_REACHED


def test_a_player_has_twenty_clubs(client, new_client):
    for number in range(20):
        client.found_club(f"Club {number}")
    assert refusal(client.offer_club("One more")) == LIMIT_REACHED
    assert refusal(client.offer_invite(new_client().found_club("Other")["invite"])) == LIMIT_REACHED
