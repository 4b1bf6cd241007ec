import re
import shutil
import sqlite3
from contextlib import closing
from datetime import timedelta
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import Column, Table, create_engine, inspect
from sqlalchemy.dialects.sqlite.base import SQLiteTypeCompiler
from sqlmodel.sql.sqltypes import AutoString, UTCDateTime

from app.engine.game import Deal, Game
from app.features.boards.store import Board
from app.features.challenges import store as challenges
from app.features.clubs import store as clubs
from app.features.coach import store as coach
from app.features.devices import store as transfers
from app.features.league import store as league
from app.features.learn import store as learn
from app.features.options import store as options
from app.features.practice import store as practice
from app.features.races import store as races
from app.features.ratings import ledger
from app.features.ratings import store as ratings
from app.features.statistics import store as statistics
from app.platform.database import schema
from app.platform.database.connection import Database
from app.play import aid, history
from app.play import store as game_store
from app.play.aid import Aid
from app.play.players import store as players
from app.resources import MIGRATIONS
from app.site.account import chores
from app.site.features import SCHEMA
from tests.records import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, StoreDriver

FORMATS = Path(__file__).with_name("formats")


def with_its_condition_as_text(index):
    options = index.get("dialect_options", {})
    return index | {"dialect_options": {name: str(value) for name, value in options.items()}}


def shape_of(connection):
    inspector = inspect(connection)
    return {
        table: (
            [(c["name"], str(c["type"]), c["nullable"], c["default"]) for c in inspector.get_columns(table)],
            inspector.get_pk_constraint(table),
            sorted(inspector.get_foreign_keys(table), key=str),
            [with_its_condition_as_text(index) for index in inspector.get_indexes(table)],
            inspector.get_table_options(table),
        )
        for table in inspector.get_table_names()
        if table != schema.VERSION_TABLE
    }


def test_the_migrations_produce_exactly_the_models_schema(database):
    with database.engine.begin() as connection:
        migrated = shape_of(connection)
        SCHEMA.drop_all(connection)
        assert shape_of(connection) == {}
        SCHEMA.create_all(connection)
        assert shape_of(connection) == migrated


def test_migrating_again_keeps_the_data(driver):
    wren = driver.join("Wren")
    schema.migrate(driver.database)
    assert driver.read(players.find, driver.tokens["Wren"]) == wren


@pytest.fixture
def upgraded(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as records:
        records.executescript((FORMATS / dump).read_text(encoding="utf-8"))
    with closing(Database(f"sqlite:///{tmp_path / 'old.db'}")) as database:
        schema.migrate(database)
        yield StoreDriver(database)


@pytest.mark.parametrize("dump", sorted(path.name for path in FORMATS.glob("*.sql")))
def test_a_database_of_each_released_format_opens_with_everything_in_it(upgraded):
    driver = upgraded
    wren = driver.read(players.find, "the-cookie-of-wren")
    assert wren.name == "Wren"
    assert driver.read(game_store.latest, wren, DEAL_1).outcome.status == "won"
    assert driver.ranking(driver.board(1)) == [("Wren", 1), ("山雀", 12)]
    assert driver.ranking(Board.daily(ACCORDION, driver.now.date(), Aid.UNDO)) == [("Wren", 1), ("山雀", 12)]
    assert driver.read(aid.before_playing, wren, DEAL_2) == Aid.SOLVER
    resumed = driver.read(history.to_resume, wren, FIVE_PILES)
    assert driver.step(wren, resumed, Game.redo).moves == ("2D-JD", "deal")


@pytest.mark.parametrize("dump", ["0007.sql", "0015.sql", "0023.sql"])
def test_friends_practice_and_pauses_outlast_an_upgrade(upgraded):
    read, now = upgraded.read, upgraded.now + timedelta(days=1)
    wren, lark = (read(players.find, f"the-cookie-of-{name}") for name in ("wren", "lark"))
    [listed] = read(clubs.page_of, lark).clubs
    waders = read(clubs.get, lark, listed.id)
    assert (waders.name, waders.founder) == ("Waders", wren)
    week = read(league.top, league.Week.of(ACCORDION, now.date()), 10)
    assert [(line.name, line.total) for line in week] == [("Wren", 121), ("山雀", 132)]

    [match] = read(challenges.page_of, wren, 10).matches
    assert (match.rival.name, match.link.to_beat.score) == ("Lark", 13)
    challenged = read(game_store.get, lark, match.link.game_id)
    assert read(coach.kept_review, challenged).moves == match.link.to_beat.game.moves
    mistake = read(practice.next_due, lark, now)
    assert (mistake.played, mistake.game.strategy) == ("9S-3S", "3")

    paused = read(game_store.latest, lark, DEAL_2)
    assert (paused.paused_at is not None, paused.paused_milliseconds) == (True, 30_000)
    assert read(options.of, lark) == {"one-tap": True}
    recovery = read(transfers.links, lark, "recovery", now, ["the-cookie-of-lark"], [])
    assert read(transfers.owner, transfers.Claim(recovery.secret), now) == lark


@pytest.mark.parametrize("dump", ["0023.sql"])
def test_marks_shared_games_removals_and_languages_outlast_an_upgrade(upgraded):
    read = upgraded.read
    tit, lark = (read(players.find, f"the-cookie-of-{name}") for name in ("tit", "lark"))
    [match] = read(challenges.page_of, tit, 10).matches
    assert (match.rival.name, match.link.to_beat, read(challenges.news, tit, 10)) == ("Lark", None, [])
    shared = read(game_store.get, tit, match.link.game_id)
    assert (shared.at(0).strategy, shared.strategy) == ("T", "9")
    [race] = read(races.latest_of, tit, 10, upgraded.now)
    assert race.removed_ids == {lark.id}
    assert (lark.language, tit.language) == ("pt-BR", None)


@pytest.mark.parametrize("dump", ["0015.sql", "0023.sql"])
def test_ratings_races_and_lessons_outlast_an_upgrade(upgraded):
    read, now = upgraded.read, upgraded.now + timedelta(days=1)
    wren, tit, lark = (read(players.find, f"the-cookie-of-{name}") for name in ("wren", "tit", "lark"))
    assert read(ratings.rating_of, lark, ACCORDION, now).history == [1500, 1478]
    under_way = read(ratings.under_way, lark, FIVE_PILES)
    assert (under_way.moves, under_way.is_sealed) == (("deal",), True)

    [entered] = read(lambda records: list(races.exported(records, wren)))
    race = read(races.get, entered["id"], now)
    assert [(racer.player, racer.score) for _, racer in race.standings] == [(wren, 16), (lark, 50)]
    assert (race.status, read(races.get, race.rematch_id, now).host.player) == ("over", lark)

    assert read(learn.passed, tit) == {"slides-and-leaps"}
    marked = read(game_store.latest, lark, Deal.numbered(ACCORDION, 3))
    assert marked.strategy == read(coach.kept_review, marked).strategy == "3"
    [listed] = read(clubs.page_of, lark).clubs
    assert read(clubs.get, lark, listed.id).most_aid == Aid.NONE
    first_tries = league.Week.of(ACCORDION, now.date())._replace(most_aid=Aid.NONE)
    assert [(line.name, line.total) for line in read(league.top, first_tries, 1)] == [("Wren", 121)]


@pytest.mark.parametrize("dump", ["0015.sql"])
def test_a_merge_that_was_cut_short_is_finished_after_an_upgrade(upgraded):
    assert chores.unfinished(upgraded.database)
    chores.finish_all(upgraded.database)
    heron, phone = (
        upgraded.read(players.find, f"the-cookie-of-{name}") for name in ("heron", "herons-phone")
    )
    assert heron == phone
    assert upgraded.ranking(upgraded.board(4)) == [("Heron", 12)]


def test_what_a_half_done_merge_took_off_the_boards_or_left_uncounted_comes_back(tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript((FORMATS / "0015.sql").read_text(encoding="utf-8"))
        [(goes, stays)] = old.execute(
            "SELECT id, merging_with FROM players WHERE left_at AND merging_with > ''"
        )
        for table in ("games", "finishes"):
            old.execute(f"UPDATE {table} SET player_id = ? WHERE player_id = ?", (stays, goes))
        old.execute("DELETE FROM standings WHERE player_id IN (?, ?)", (stays, goes))
        old.execute("UPDATE games SET best_score = NULL WHERE player_id = ?", (stays,))
        old.execute("INSERT INTO walks VALUES (?, 1, 'accordion/AS', '', NULL, NULL)", (goes,))
        old.execute("UPDATE rated_games SET games = NULL")  # Its rating counts it already.
        old.commit()
    with closing(Database(f"sqlite:///{tmp_path / 'old.db'}")) as database:
        schema.migrate(database)
        chores.finish_all(database)
        driver = StoreDriver(database)
        heron, lark = (driver.read(players.find, f"the-cookie-of-{name}") for name in ("heron", "lark"))
        assert driver.ranking(driver.board(4)) == [("Heron", 12)]
        assert driver.read(statistics.figures, heron)[0].best == 12
        [rated] = driver.read(lambda records: list(ledger.exported(records, lark)))
        driver.write(ledger.count, rated["game"], None)
        assert driver.read(ratings.rating_of, lark, ACCORDION, driver.now).history == [1500, 1478]


def test_every_moment_is_stored_with_its_time_zone(tmp_path, monkeypatch):
    """SQLite has one type for both kinds, so the migrations are watched as they run."""
    zoned = []
    name_of = SQLiteTypeCompiler.visit_DATETIME
    monkeypatch.setattr(
        SQLiteTypeCompiler,
        "visit_DATETIME",
        lambda self, kind, **more: zoned.append(kind) or name_of(self, kind),
    )
    with closing(Database(f"sqlite:///{tmp_path / 'new.db'}")) as database:
        schema.migrate(database)
    SCHEMA.create_all(create_engine("sqlite://"))
    # A table that is copied on SQLite has its types read back from there, as DATETIME.
    assert zoned and all(kind.timezone or type(kind).__name__ == "DATETIME" for kind in zoned)


def test_alembic_writes_the_migration_for_a_new_table(tmp_path):
    shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    config = Config()
    config.set_main_option("script_location", str(tmp_path / "migrations"))
    table = Table(
        "favourites", SCHEMA, Column("name", AutoString, primary_key=True), Column("at", UTCDateTime)
    )
    try:
        script = command.revision(config, "Favourites.", autogenerate=True)
    finally:
        SCHEMA.remove(table)
    text = Path(script.path).read_text()
    assert int(script.revision) == int(script.down_revision) + 1
    assert re.findall(r"op\.(?!f\()\w+", text) == ["op.create_table"]
    assert "sa.String()" in text and "sa.DateTime(timezone=True)" in text


def test_games_of_format_0001_are_told_why_they_exist(blank_url):
    lesson = "6H 7D TC KC KH 5H 7S 9S 3H 9C 9H 8H 9D"
    stored = [
        ("accordion", "'1'", "AS", ("daily", "2026-03-04")),
        ("five-piles", "'1'", "AS", ("free", "")),
        ("accordion", "NULL", lesson, ("lesson", "sweepers")),
        ("accordion", "NULL", lesson[:29], ("endgame", "4")),
        ("accordion", "NULL", lesson[:26], ("typed", "")),
        ("accordion-wild", "NULL", lesson[:29], ("typed", "")),
    ]
    with closing(Database(blank_url)) as database:
        if database.file:
            database.file.parent.mkdir()
        with database.writing() as records:
            command.upgrade(schema.alembic_config(records.core), "0001")
            run = records.core.exec_driver_sql
            run("INSERT INTO players VALUES ('wren', 'Wren', false, '2026-03-04')")
            run("INSERT INTO dailies VALUES ('accordion', '2026-03-04', '1')")
            for place, (rules, number, cards, _) in enumerate(stored):
                rest = "'', '', 0, 0, '', false, NULL, NULL, NULL, '2026-03-04'"
                run(f"INSERT INTO games VALUES ('{place}', 'wren', '{rules}', {number}, '{cards}', {rest})")
        schema.migrate(database)
        with database.reading() as records:
            purposes = records.core.exec_driver_sql("SELECT purpose, subject FROM games ORDER BY id").all()
    assert purposes == [purpose for *_, purpose in stored]


def test_sqlite_keeps_a_write_ahead_log_and_syncs_every_commit(sqlite_url):
    with closing(Database(sqlite_url)) as database, database.reading() as records:
        pragmas = [
            records.core.exec_driver_sql(f"PRAGMA {p}").scalar() for p in ("journal_mode", "synchronous")
        ]
    assert pragmas == ["wal", 2]
