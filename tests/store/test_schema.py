import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from sqlalchemy import inspect

from app.game import Game
from app.store import aid, games, history, players, schema
from app.store.aid import Aid
from app.store.boards import Board
from app.store.database import Database
from app.store.rows import whole_schema
from tests.store.club import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, Club

FORMATS = sorted(Path(__file__).with_name("formats").glob("*.sql"))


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
        whole_schema().drop_all(connection)
        assert shape_of(connection) == {}
        whole_schema().create_all(connection)
        assert shape_of(connection) == migrated


def test_migrating_again_keeps_the_data(club):
    wren = club.join("Wren")
    schema.migrate(club.database)
    assert club.read(players.find, club.tokens["Wren"]) == wren


@pytest.mark.parametrize("dump", FORMATS, ids=lambda path: path.stem)
def test_a_database_of_each_released_format_opens_with_everything_in_it(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as records:
        records.executescript(dump.read_text(encoding="utf-8"))
    with closing(Database(f"sqlite:///{tmp_path / 'old.db'}")) as database:
        schema.migrate(database)
        club = Club(database)
        wren = club.read(players.find, "the-cookie-of-wren")
        assert wren.name == "Wren"
        assert club.read(games.latest, wren, DEAL_1).outcome.status == "won"
        assert club.ranking(club.board(1)) == [("Wren", 1), ("山雀", 12)]
        assert club.ranking(Board.daily(ACCORDION, club.now.date(), Aid.UNDO)) == [("Wren", 1), ("山雀", 12)]
        assert club.read(aid.brought_to, wren, DEAL_2) == Aid.SOLVER
        resumed = club.read(history.in_hand, wren, FIVE_PILES)
        assert club.step(wren, resumed, Game.redo).moves == ("2D-JD", "deal")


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
