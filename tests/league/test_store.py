"""Totals, ranks and clubs, as players are hidden, merged and migrated."""

from contextlib import closing
from datetime import UTC, date, datetime, timedelta

import pytest
from alembic import command
from sqlmodel import update

from app.features.clubs import store as clubs
from app.features.clubs.rows import ClubRow
from app.features.daily import known_deals
from app.features.daily import store as days
from app.features.league import store as league
from app.features.league.store import Week
from app.platform.database import batches, schema
from app.platform.database.connection import Database
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.site.account import chores, erasing
from tests.records import ACCORDION, DEAL_1, DEAL_2, StoreDriver, moves_scoring

WEDNESDAY, THURSDAY = date(2026, 3, 4), date(2026, 3, 5)
WEEK = Week.of(ACCORDION, WEDNESDAY)


@pytest.fixture
def site(driver):
    driver.write(known_deals.remember, ACCORDION, WEDNESDAY, 1)
    driver.write(known_deals.remember, ACCORDION, THURSDAY, 2)
    return driver


def table(site):
    return [(line.rank, line.name, line.total) for line in site.read(league.top, WEEK, 10)]


def test_no_score_counts_more_than_a_missed_day(site):
    wren, vole = site.join("Wren"), site.join("Vole")
    site.finish(wren, 12)
    site.finish(wren, 21, DEAL_2)
    site.finish(vole, 12)
    assert sorted(table(site)) == [(1, "Vole", 132), (1, "Wren", 132)]
    assert site.read(league.scorecard_of, WEEK, wren).rank == 1


def test_a_finish_after_undoing_the_first_changes_nothing(site):
    wren = site.join("Wren")
    again = site.step(wren, site.finish(wren, 12), lambda game: game.undo(0))
    site.play(wren, again, moves_scoring(DEAL_1, 1))
    assert table(site) == [(1, "Wren", 132)]
    assert site.read(days.played, wren, ACCORDION)[WEDNESDAY].score == 1


def test_a_hidden_player_is_seen_only_by_themselves(site):
    magpie, wren = site.join("Magpie"), site.join("Wren")
    site.finish(magpie, 1)
    site.finish(wren, 12)
    site.write(lambda records: records.exec(update(PlayerRow).filter_by(id=magpie.id).values(hidden=True)))
    magpie = Player(magpie.id, magpie.name, hidden=True)
    assert table(site) == [(1, "Wren", 132)]
    assert [
        line.name
        for line in site.read(league.among, WEEK, site.read(league.entries_of, WEEK, [magpie, wren]))
    ] == ["Wren"]
    assert site.read(days.score_counts, ACCORDION, WEDNESDAY) == {12: 1}
    lines = [site.read(league.scorecard_of, WEEK, player) for player in (magpie, wren)]
    assert [(line.rank, line.total) for line in lines] == [(None, 121), (1, 132)]
    assert site.read(days.played, magpie, ACCORDION)[WEDNESDAY].score == 1


@pytest.mark.parametrize("order", [1, -1])
def test_in_a_merge_the_earlier_first_finish_counts(site, order):
    phone, laptop = site.join("Wren"), site.join("Wren")
    site.finish(phone, 13)
    site.finish(laptop, 1)
    site.finish(laptop, 12, DEAL_2)
    site.merge(*(phone, laptop)[::order])
    assert table(site) == [(1, "Wren", 13 + 12 + 100)]
    assert site.read(days.score_counts, ACCORDION, WEDNESDAY) == {13: 1}


def test_a_merged_player_keeps_both_sets_of_clubs_and_the_earlier_seat(site):
    phone, laptop, vole = (site.join(name) for name in ("phone", "laptop", "Vole"))
    shared = site.write(clubs.create, phone, "Shared", site.now)
    site.write(clubs.create, phone, "Solo", site.now + timedelta(seconds=1))
    for player in (vole, laptop):
        site.write(clubs.join, player, shared.invite, site.now)
    merged = site.merge(laptop, phone)
    assert [club[1:] for club in site.read(clubs.page_of, merged).clubs] == [("Shared", 2), ("Solo", 1)]
    assert site.read(clubs.get, vole, shared.id).founder == merged

    site.write(erasing.begin, merged, site.now)
    assert [member.player for member in site.read(clubs.get, vole, shared.id).members] == [vole]
    assert site.read(clubs.page_of, vole).clubs == [(shared.id, "Shared", 1)]
    chores.finish_all(site.database)
    assert site.rows_in(ClubRow) == 1


@pytest.mark.parametrize("steps", range(4))
def test_a_member_who_is_in_the_midst_of_a_merge_is_removed_whole(site, monkeypatch, steps):
    monkeypatch.setattr(batches, "ROWS_AT_A_TIME", 1)
    wren, phone, laptop = (site.join(name) for name in ("Wren", "phone", "laptop"))
    club = site.write(clubs.create, wren, "Waders", site.now)
    for player in (phone, laptop):
        site.write(clubs.join, player, club.invite, site.now)
    leaving = site.begin_merge(laptop, phone).leaving
    for _ in range(steps):
        site.write(chores.step, leaving)
    assert site.write(clubs.remove, wren, club.id, phone.id)
    chores.finish_all(site.database)
    assert [member.player for member in site.read(clubs.get, wren, club.id).members] == [wren]


def test_finishes_of_the_first_release_fill_past_weeks(blank_url):
    stored = [  # Player, first move, seconds, score, aid.
        ("wren", "04T09:00", 60, 12, 0),
        ("wren", "04T10:00", 60, 1, 1),
        ("in the extra hour", "05T00:30", 60, 25, 1),
        ("late", "05T01:01", 60, 2, 0),
        ("program", "04T09:00", 1, 3, 0),
        ("solver", "04T09:00", 60, 4, 2),
    ]
    with closing(Database(blank_url)) as database:
        if database.file:
            database.file.parent.mkdir()
        with database.writing() as records:
            command.upgrade(schema.alembic_config(records.core), "0001")
            _store_as_released(records.core.exec_driver_sql, stored, "" if database.file else "+00")
        schema.migrate(database)
        site = StoreDriver(database)
        assert table(site) == [(1, "wren", 132), (2, "in the extra hour", 140)]
        everyone = [Player(name, name, hidden=False) for name in dict.fromkeys(row[0] for row in stored)]
        assert [bool(site.read(days.played, player, ACCORDION)) for player in everyone] == [1, 1, 0, 1, 1]


def _store_as_released(run, stored, zone):
    run("INSERT INTO dailies VALUES ('accordion', '2026-03-04', '1')")
    for name in {row[0] for row in stored}:
        run(f"INSERT INTO players VALUES ('{name}', '{name}', false, '2026-03-04')")
    cards = f"'accordion', '1', '{' '.join(DEAL_1.deck)}'"
    moves = repr(" ".join(moves_scoring(DEAL_1, 12)))
    for key, (name, moment, seconds, score, help_had) in enumerate(stored):
        begun = datetime.fromisoformat(f"2026-03-{moment}").replace(tzinfo=UTC)
        times = ", ".join(
            f"'{at:%Y-%m-%d %H:%M:%S.%f}{zone}'" for at in (begun, begun + timedelta(seconds=seconds))
        )
        game = f"{cards}, {moves}, '', 1, {help_had}, '', false, '{key}', {score}, {times}"
        finish = f"{cards}, 52, {moves}, {score}, {help_had}, {times}"
        run(f"INSERT INTO games VALUES ('{key}', '{name}', {game})")
        run(f"INSERT INTO finishes VALUES ('{key}', '{key}', '{name}', {finish})")
