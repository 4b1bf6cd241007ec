import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import exc
from sqlmodel import select

from app.platform.database import connection as database_module
from app.platform.database import location
from app.platform.database.connection import Database, Outage
from app.platform.database.location import BadDatabase
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from tests.records import StoreDriver


def test_a_transaction_that_raises_leaves_nothing(driver):
    with pytest.raises(KeyError), driver.database.writing() as records:
        players.create(records, driver.now)
        raise KeyError
    assert driver.rows_in(PlayerRow) == 0


def test_a_mistake_of_ours_is_not_taken_for_an_outage(driver):
    with pytest.raises(exc.IntegrityError):
        driver.write(players.add_device, players.Player("nobody", "", hidden=False))


@pytest.mark.parametrize(
    "statement", ["DELETE FROM players RETURNED id", "SELECT * FROM nowhere", "SELECT nothing(1)"]
)
def test_a_statement_that_the_database_cannot_run_is_no_outage(database, statement):
    with pytest.raises(exc.DBAPIError), database.writing() as records:
        records.core.exec_driver_sql(statement)


def test_carrying_on_in_a_failed_transaction_is_no_outage(postgres_url):
    database = Database(postgres_url)
    with closing(database), pytest.raises(exc.InternalError), database.reading() as records:
        with pytest.raises(exc.DataError):
            records.core.exec_driver_sql("SELECT 1 / 0")
        records.core.exec_driver_sql("SELECT 1")


def test_an_sqlite_that_is_too_old_is_refused(sqlite_url, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    monkeypatch.setattr(sqlite3, "sqlite_version", "3.34.1")
    with pytest.raises(BadDatabase, match=r"SQLite 3\.35 or later is needed, and this Python has 3\.34\.1"):
        Database(sqlite_url)


def test_a_snapshot_does_not_see_later_writes(driver):
    with driver.database.snapshot() as records:
        assert records.core.execute(select(PlayerRow)).all() == []
        driver.join("Wren")
        assert records.core.execute(select(PlayerRow)).all() == []


def test_writes_to_one_player_take_turns_across_workers(driver, database_url):
    driver.join("x")

    def lengthen_name(database):
        with database.writing() as records:
            player = players.find(records, driver.tokens["x"], lock=True)
            players.rename(records, player, player.name + "x")

    with closing(Database(database_url)) as other, ThreadPoolExecutor(16) as threads:
        list(threads.map(lengthen_name, [driver.database, other] * 40))
    assert driver.read(players.find, driver.tokens["x"]).name == "x" * 81


def test_a_locked_database_is_unavailable_until_it_is_released(database, database_url, monkeypatch):
    monkeypatch.setattr(database_module, "PATIENCE_SECONDS", 1)
    with closing(Database(database_url)) as impatient:
        with database.engine.begin() as holder:
            holder.exec_driver_sql("BEGIN IMMEDIATE" if database.file else "LOCK TABLE players")
            with pytest.raises(Outage):
                StoreDriver(impatient).join("Wren")
        assert StoreDriver(impatient).join("Wren").name == "Wren"


def test_a_full_database_is_unavailable_until_there_is_room(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        driver = StoreDriver(database)
        wren = driver.join("Wren")
        driver.read(lambda records: records.core.exec_driver_sql("PRAGMA max_page_count=1").scalar())
        with pytest.raises(Outage) as outage:
            driver.write(players.rename, wren, "x" * 500_000)
        assert "full" in outage.value.reason
        assert driver.read(players.find, driver.tokens["Wren"]) == wren
        driver.read(lambda records: records.core.exec_driver_sql("PRAGMA max_page_count=9999").scalar())
        assert driver.write(players.rename, wren, "x" * 500_000).name != wren.name


def test_a_read_only_postgres_is_unavailable(postgres_url):
    with closing(Database(f"{postgres_url}?options=-c default_transaction_read_only=on")) as database:
        with pytest.raises(Outage):
            StoreDriver(database).join("Wren")
        assert StoreDriver(database).rows_in(PlayerRow) == 0


@pytest.mark.parametrize("scheme", ["postgres", "postgresql", "postgresql+psycopg", "postgresql+psycopg2"])
def test_any_postgres_url_works_and_is_described_without_its_password(scheme):
    url = location.read_url(f"{scheme}://site:s3cret@db.example:6543/games?sslpassword=s3cret")
    assert (url.drivername, url.password) == ("postgresql+psycopg", "s3cret")
    assert location.describe(url) == "postgresql://site@db.example:6543/games"


def test_a_missing_driver_says_how_to_install_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(BadDatabase, match="pip install"):
        location.read_url("postgresql://db.example/games")


def test_an_sqlite_path_may_be_relative_or_start_at_home():
    assert location.file_of(location.read_url("sqlite:///a.db")) == Path("a.db").resolve()
    assert location.file_of(location.read_url("sqlite:///~/a.db")) == (Path.home() / "a.db").resolve()


@pytest.mark.parametrize(
    "url",
    [
        "/data/idle-year.db",
        "sqlite://",
        "sqlite://idle-year.db",
        "sqlite:///:memory:",
        "mysql://site:s3cret@db.example/games",
        "postgresql://site:s3cret@db.example:port/games",
        "postgresql://site:a@s3cret@db.example/games",
    ],
)
def test_a_bad_url_is_refused_without_repeating_its_password(url):
    with pytest.raises(BadDatabase) as refusal:
        location.read_url(url)
    assert "s3cret" not in str(refusal.value)
