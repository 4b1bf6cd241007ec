"""The league and clubs, through the API and the pages. The clock starts on Wednesday 11 March 2026."""

import re
from datetime import datetime
from itertools import chain

import pytest

from app.features.clubs import store as clubs
from app.play.players import store as players
from app.play.players.cookies import COOKIE
from tests.daily.dailies import LOS_ANGELES, TOKYO, Person, names
from tests.records import StoreDriver
from tests.visitor import words_of


@pytest.fixture
def person(new_visitor, clock):
    return lambda name, zone=None: Person(new_visitor(), clock, name, zone)


def test_a_week_is_named_by_any_of_its_dates(visitor):
    week = {"days": [f"2026-03-{day:02}" for day in range(9, 16)], "entries": []}
    for query in ("", "?week=2026-03-09", "?week=2026-3-15", "?week=&club="):
        assert visitor.get(f"/api/v1/league/five-piles{query}").json() == week


@pytest.mark.parametrize(
    ("address", "status"),
    [
        ("accordion-wild", 404),
        ("accordion?week=soon", 422),
        ("accordion?week=2025-12-28", 404),
        ("accordion?week=9999-12-31", 404),
        ("accordion?club=%00", 404),
    ],
)
def test_what_has_no_league_is_refused(visitor, address, status):
    assert [visitor.get(f"{root}/league/{address}").status_code for root in ("", "/api/v1")] == [status] * 2


def test_first_finishes_are_added_up_and_equal_totals_share_a_rank(person):
    wren, vole, newt = person("Wren"), person("Vole"), person("Newt")
    best, _, worse = (each.play(each.game(nth_best=nth)) for each, nth in [(wren, 0), (vole, 0), (newt, 1)])
    newt.play(newt.game())
    entries = wren.league()
    assert [(entry["rank"], entry["total"]) for entry in entries] == [(1, 120 + best)] * 2 + [
        (3, 120 + worse)
    ]
    assert entries[2] == {
        "rank": 3,
        "name": "Newt",
        "scores": [None, None, worse, *[None] * 4],
        "total": 120 + worse,
    }


def test_the_page_gives_points_in_place_of_totals_with_the_same_ranks(person):
    wren, vole = person("Wren"), person("Vole")
    best, worse = wren.play(wren.game()), vole.play(vole.game(nth_best=1))
    assert (best, [entry["total"] for entry in wren.league()]) == (5, [125, 120 + worse])
    table = f"Points 1 Wren (you) – – 5 · · · · 15 2 Vole – – {worse} · · · · {20 - worse} "
    assert table in words_of(wren.web.get("/league/accordion"))


def test_a_first_finish_with_the_solver_spends_the_day(person):
    wren = person("Wren")
    wren.play(wren.game(), before_the_end=lambda state: wren.web.coach(state, "hint"))
    assert wren.league() == []
    assert "1-day streak" in words_of(wren.web.get("/daily"))


@pytest.mark.parametrize(
    ("zone", "moment", "counts"),
    [
        (None, "12T01:00:00", True),
        (None, "12T01:00:01", False),
        (LOS_ANGELES, "12T08:00:00", True),
        (LOS_ANGELES, "12T08:00:01", False),
        (TOKYO, "11T16:00:01", False),
        (TOKYO, "10T15:00:00", True),
    ],
)
def test_the_first_move_is_due_an_hour_after_the_players_midnight(person, zone, moment, counts):
    wren = person("Wren", zone)
    wren.play_at(moment, "2026-03-11")
    assert names(wren.league()) == ["Wren"] * counts


def test_a_game_that_is_too_fast_counts_only_in_a_club_where_it_is_marked(person):
    robot = person("Robot")
    club = robot.found()
    score = robot.play(robot.game(), seconds=2)
    assert robot.league() == []
    assert robot.league(club=club["id"])[0]["scores"][2] == score
    assert "too fast" in words_of(robot.web.get(f"/clubs/{club['id']}"))


def test_the_page_marks_undo_and_tells_namesakes_apart(person):
    wren, other = person("Wren"), person("Wren")
    game = wren.game()
    wren.web.play(wren.web.start(deal=str(game.deal.number)), game.moves[0])
    score = wren.play(game)
    other.play(game)
    page = wren.web.get("/league/accordion")
    assert words_of(page).count(f"{score}*") == 1
    assert len(set(re.findall(r"Wren #(\w+)", words_of(page)))) == 2
    assert 'href="/leaderboard"' in page.text


def test_past_weeks_keep_their_winners_when_a_better_player_joins_later(person, clock):
    wren, vole = person("Wren"), person("Vole")
    club = wren.found()
    score = wren.play(wren.game(nth_best=1))
    vole.play(vole.game())
    clock.advance(weeks=1)
    vole.join(club)
    assert f"Wren Won with {20 - score} points" in words_of(vole.web.get(f"/clubs/{club['id']}"))
    assert "Won by Vole." in words_of(wren.web.get("/league/accordion?week=2026-03-15"))


def test_a_club_is_for_its_members_only(person, visitor):
    wren, vole = person("Wren"), person("Vole")
    club = wren.found(" <b>Waders</b> ")
    private = [
        f"/api/v1/league/accordion?club={club['id']}",
        f"/clubs/{club['id']}",
        f"/clubs/{club['id']}/members",
    ]
    leave = f"/api/v1/clubs/{club['id']}/members/me"

    def statuses(client):
        return {client.get(address).status_code for address in private}

    assert statuses(vole.web) == statuses(visitor) == {404}
    for invite in (club["invite"], f" http://idle.test/clubs/join/{club['invite']}?from=chat"):
        assert vole.join({"invite": invite}).json() == {"id": club["id"], "name": "<b>Waders</b>"}
    assert statuses(vole.web) == {200}
    assert names(vole.league(club=club["id"])) == ["Wren", "Vole"]
    assert not any("<b>Waders" in vole.web.get(address).text for address in ("/clubs", *private[1:]))
    assert [vole.web.delete(leave).status_code for _ in range(2)] == [204, 404]
    assert statuses(vole.web) == {404}


def test_the_form_sent_twice_makes_one_club(visitor):
    assert len({visitor.post("/clubs", data={"name": "Waders"}).headers["location"] for _ in range(2)}) == 1


def test_only_the_founder_removes_and_renews_and_the_post_is_inherited(person):
    wren, vole, newt = person("Wren"), person("Vole"), person("Newt")
    club = wren.found()
    address = f"/clubs/{club['id']}"
    vole.join(club)
    newt.join(club)
    _, newts_id = re.findall(r'name="member" value="(\w+)"', wren.web.get(f"{address}/members").text)
    for action in ("remove", "invitation"):
        assert vole.web.post(f"{address}/{action}", data={"member": newts_id}).status_code == 422
    wren.web.post(f"{address}/leave")
    vole.web.post(f"{address}/remove", data={"member": newts_id})
    assert names(vole.league(club=club["id"])) == ["Vole"]
    assert newt.join(club).status_code == 404

    shown = {"invite": re.search(r'data-copy="([^"]+)"', vole.web.get(f"{address}/members").text)[1]}
    assert wren.join(shown).status_code == 200
    vole.web.post(f"{address}/invitation")
    assert newt.join(shown).status_code == 404


def test_limits_on_members_and_clubs(person, monkeypatch):
    wren, vole, newt = person("Wren"), person("Vole"), person("Newt")
    theirs = [wren.found() for _ in range(clubs.MOST_CLUBS)]
    for refused in (wren.web.post("/api/v1/clubs", json={"name": "More"}), wren.join(vole.found())):
        assert (refused.status_code, refused.json()["error"]) == (422, "limit_reached")
    monkeypatch.setattr(clubs, "MOST_MEMBERS", 2)
    assert [each.join(theirs[0]).status_code for each in (vole, newt, vole)] == [200, 422, 200]


def test_a_founder_who_is_deleted_leaves_the_club_to_the_next_member(person):
    wren, vole = person("Wren"), person("Vole")
    club = wren.found()
    vole.join(club)
    score = wren.play(wren.game())
    export = wren.web.get("/me/export")
    assert [(each["name"], each["founder"]) for each in export.json()["clubs"]] == [("Waders", True)]
    assert [(each["date"], each["score"]) for each in export.json()["dailies"]] == [("2026-03-11", score)]
    assert club["invite"] not in export.text

    wren.web.post("/me/delete")
    assert vole.league() == []
    assert names(vole.league(club=club["id"])) == ["Vole"]
    assert "Renew the invitation" in vole.web.get(f"/clubs/{club['id']}/members").text


@pytest.mark.parametrize(("hour", "winner"), [(12, "Vole"), (14, "Wren")])
def test_a_week_closes_to_newcomers_when_its_winner_is_named(person, clock, hour, winner):
    wren, vole = person("Wren"), person("Vole")
    club = wren.found()
    wren.play(wren.game(nth_best=1))
    vole.play(vole.game())
    clock.now = clock.now.replace(day=16, hour=hour, minute=0)  # The next Monday.
    vole.join(club)
    assert names(wren.league(week="2026-03-15", club=club["id"]))[0] == winner


def winners(viewer, club):
    """Of the week of 9 March, in public and in the club."""
    pages = (
        viewer.web.get(f"{address}?week=2026-03-11")
        for address in ("/league/accordion", f"/clubs/{club['id']}")
    )
    return [re.search(r"Won by (.*?)\.|$", words_of(page))[1] for page in pages]


def merge(site, one, other):
    store = StoreDriver(site.database)
    store.now = site.clock()
    store.merge(*(store.read(players.find, each.web.cookies[COOKIE]) for each in (one, other)))


@pytest.mark.parametrize(
    ("moment", "winner"), [("16T12:58", "Vole"), ("16T13:00", "Wren"), ("31T09:00", "Wren")]
)
def test_a_game_that_is_finished_after_the_winner_was_named_changes_no_table(person, clock, moment, winner):
    wren, vole = person("Wren"), person("Vole")
    club = wren.found()
    vole.join(club)
    wren.play(wren.game(nth_best=1))
    last_move = datetime.fromisoformat(f"2026-03-{moment}:01Z")
    vole.play(vole.game(), before_the_end=lambda _: setattr(clock, "now", last_move))
    clock.advance(hours=1)
    assert winners(wren, club) == [winner] * 2
    assert [day["in_time"] for day in vole.web.get("/me/export").json()["dailies"]] == [True]


@pytest.mark.parametrize(("days_later", "winner"), [(0, "Vole"), (7, "Wren")])
def test_a_merge_adds_two_halves_of_a_week_together_only_while_it_is_open(
    person, clock, site, days_later, winner
):
    wren, phone, laptop = person("Wren"), person("Vole"), person("Vole")
    club = wren.found()
    for each in (phone, laptop):
        each.join(club)
    wren.play(wren.game())
    phone.play(phone.game(nth_best=1))
    laptop.play_at("12T12:00", nth_best=2)
    clock.advance(days=days_later)
    merge(site, phone, laptop)
    clock.advance(weeks=1)
    assert winners(wren, club) == [winner] * 2


@pytest.mark.parametrize("order", [1, -1])
def test_a_named_winner_stays_through_merges_in_public_and_in_a_club(person, clock, site, order):
    wren, phone, laptop, tablet = person("Wren"), *(person("Vole") for _ in range(3))
    club = wren.found()
    phone.join(club)
    scores = [each.play(each.game(nth_best=nth)) for each, nth in [(phone, 2), (wren, 1), (laptop, 0)]]
    clock.advance(weeks=1)
    for other in (laptop, tablet):
        merge(site, *(phone, other)[::order])
        assert winners(wren, club) == ["Vole", "Wren"]
        tables = [wren.league(week="2026-03-11", club=club_id) for club_id in ("", club["id"])]
        assert [[line["scores"][2] for line in table] for table in tables] == [scores[:0:-1], scores[1::-1]]
    score = tablet.play(tablet.game())
    assert wren.league(club=club["id"])[0]["scores"][2] == score


def test_a_week_from_before_a_club_began_has_a_table_there_and_no_winner(person, clock):
    wren = person("Wren")
    score = wren.play(wren.game())
    clock.advance(weeks=1)
    club = wren.found()
    assert winners(wren, club) == ["Wren", None]
    assert wren.league(week="2026-03-11", club=club["id"])[0]["scores"][2] == score


@pytest.mark.parametrize(
    ("meanwhile", "news"),
    [
        ("leaves", "That player was no longer a member."),
        ("merges", "The member has been removed."),
        ("merges with the founder", "That player was no longer a member."),
    ],
)
def test_remove_does_what_was_meant_and_tells_what_happened(person, site, meanwhile, news):
    wren, vole, laptop = person("Wren"), person("Vole"), person("Vole")
    club = wren.found()
    address = f"/clubs/{club['id']}"
    vole.join(club)
    [shown] = re.findall(r'name="member" value="(\w+)"', wren.web.get(f"{address}/members").text)
    if meanwhile == "leaves":
        vole.web.post(f"{address}/leave")
    else:
        merge(site, laptop if meanwhile == "merges" else wren, vole)
    page = wren.web.post(f"{address}/remove", data={"member": shown}, follow_redirects=True)
    assert f"{news} This invitation is new." in words_of(page)
    assert names(wren.league(club=club["id"])) == ["Wren"]
    assert laptop.join(club).status_code == 404


def test_clubs_past_the_limit_are_all_kept_and_listed_a_page_at_a_time(person, site, monkeypatch):
    monkeypatch.setattr(clubs, "MOST_CLUBS", 2)
    devices = [person("Wren") for _ in range(3)]
    founded = {each.found()["id"] for each in devices * 2}
    for other in devices[1:]:
        merge(site, devices[0], other)
    pages, address = [], ["/clubs"]
    while address:
        text = devices[0].web.get(address[0]).text
        pages.append(re.findall(r'href="/clubs/(\w{16})"', text))
        address = re.findall(r'href="(/clubs\?after=\w+)"', text)
    assert ([len(page) for page in pages], set(chain(*pages))) == ([2, 2, 2], founded)
    tabs = devices[0].web.get(f"/clubs/{pages[2][1]}").text
    assert tabs.count("Waders</bdi></a>") == 3  # The first page, and the one that is open.


def play_as_a_second_try(person, game):
    person.web.play(person.web.start(deal=str(game.deal.number)), game.moves[0])
    return person.play(game)


def test_the_view_of_first_tries_has_its_own_scores_and_ranks(person):
    wren, vole = person("Wren"), person("Vole")
    best, worse = play_as_a_second_try(vole, vole.game()), wren.play(wren.game(nth_best=1))

    def table(**query):
        return [
            (line["rank"], line["name"], line["scores"][2], line["total"]) for line in wren.league(**query)
        ]

    assert table() == table(aid="undo") == [(1, "Vole", best, 120 + best), (2, "Wren", worse, 120 + worse)]
    assert table(aid="none") == [(1, "Wren", worse, 120 + worse), (2, "Vole", None, 140)]
    assert wren.web.get("/api/v1/league/accordion?aid=solver").status_code == 422


def test_a_founder_chooses_the_view_that_a_clubs_page_opens_on(person):
    wren, vole = person("Wren"), person("Vole")
    club = wren.found()
    vole.join(club)
    score, address = play_as_a_second_try(vole, vole.game()), f"/clubs/{club['id']}"

    assert vole.web.post(f"{address}/view", data={"aid": "none"}).status_code == 422
    assert f"{score}*" in words_of(vole.web.get(address))
    wren.web.post(f"{address}/view", data={"aid": "none"})
    assert 'aria-checked="true"' in vole.web.get(address).text
    assert f"<s>{score}</s>" in vole.web.get(address).text
    assert f"Vole (you) – – {score}* · · · · 0 " in words_of(vole.web.get(address))
    assert "<s>" not in vole.web.get(f"{address}?aid=undo").text
    assert f"{score}*" in words_of(vole.web.get(f"{address}?aid=undo"))
    assert wren.league(club=club["id"])[0]["scores"][2] == score


@pytest.mark.parametrize("order", [1, -1])
def test_each_view_of_a_final_week_keeps_its_winner_through_a_merge(person, clock, site, order):
    phone, laptop = person("Vole"), person("Vole")
    best, clean = play_as_a_second_try(phone, phone.game()), laptop.play(laptop.game(nth_best=1))
    clock.advance(weeks=1)
    merge(site, *(phone, laptop)[::order])
    tables = [phone.league(week="2026-03-11", aid=aid) for aid in ("", "none")]
    assert [[line["scores"][2] for line in table] for table in tables] == [[best], [clean]]


def test_a_replaced_invitation_leads_a_member_to_the_club_and_no_one_else(person):
    wren, vole, newt = person("Wren"), person("Vole"), person("Newt")
    club = wren.found()
    vole.join(club)
    for _ in range(2):
        wren.web.post(f"/clubs/{club['id']}/invitation")
    old = f"/clubs/join/{club['invite']}"
    assert vole.web.get(old).headers["location"] == f"/clubs/{club['id']}"
    assert newt.web.get(old).status_code == newt.join(club).status_code == 404
