import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import inspect

from app.game import Game
from app.store import attempts, players, schema
from app.store.boards import Board
from app.store.database import Database
from app.store.tables import PLAYERS, Aid
from tests.store.club import ACCORDION, DEAL_1, DEAL_2, FIVE_PILES, Club

FORMATS = sorted(Path(__file__).with_name("formats").glob("*.sql"))


def shape_of(connection):
    inspector = inspect(connection)
    return {
        table: (
            [(c["name"], str(c["type"]), c["nullable"], c["default"]) for c in inspector.get_columns(table)],
            inspector.get_pk_constraint(table),
            sorted(inspector.get_foreign_keys(table), key=str),
            inspector.get_indexes(table),
            inspector.get_table_options(table),
        )
        for table in inspector.get_table_names()
        if table != schema.VERSION_TABLE
    }


def test_the_migrations_produce_exactly_the_models_schema(database):
    with database.writing() as connection:
        migrated = shape_of(connection)
        PLAYERS.metadata.drop_all(connection)
        assert shape_of(connection) == {}
        PLAYERS.metadata.create_all(connection)
        assert shape_of(connection) == migrated


def test_migrating_again_keeps_the_data(club):
    wren = club.join("Wren")
    schema.migrate(club.database)
    assert club.read(players.find, club.tokens["Wren"]) == wren


@pytest.mark.parametrize("dump", FORMATS, ids=lambda path: path.stem)
def test_a_database_of_each_released_format_opens_with_everything_in_it(dump, tmp_path):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    with closing(Database(f"sqlite:///{tmp_path / 'old.db'}")) as database:
        schema.migrate(database)
        club = Club(database)
        wren = club.read(players.find, "the-cookie-of-wren")
        assert wren.name == "Wren"
        assert club.read(attempts.latest, wren, DEAL_1).game.status == "won"
        assert club.ranking(club.board(1)) == [("Wren", 1), ("山雀", 12)]
        assert club.ranking(Board.daily(ACCORDION, club.now.date(), Aid.UNDO)) == [("Wren", 1), ("山雀", 12)]
        assert club.read(attempts.aid_at_start, wren, DEAL_2) == Aid.SOLVER
        [resumed] = club.read(attempts.unfinished, wren, 9, FIVE_PILES)
        assert club.step(wren, resumed, Game.redo).game.moves == ("2D-JD", "deal")


def test_sqlite_keeps_a_write_ahead_log_and_syncs_every_commit(sqlite_url):
    with closing(Database(sqlite_url)) as database, database.reading() as connection:
        pragmas = [
            connection.exec_driver_sql(f"PRAGMA {p}").scalar() for p in ("journal_mode", "synchronous")
        ]
    assert pragmas == ["wal", 2]
