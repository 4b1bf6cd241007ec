import shutil
import sqlite3
from contextlib import closing

import pytest

from app.features.challenges import links
from app.features.clubs import store as clubs
from app.features.coach import store as coach
from app.features.daily import known_deals
from app.features.devices import store as transfers
from app.features.options import store as options
from app.platform.database import postgres_locks
from app.platform.database.connection import Database
from app.play import aid
from app.play.players import store as players
from app.site.features import SCHEMA
from tests.records import ACCORDION, DEAL_2, StoreDriver, keep_a_mistake
from tests.site.test_belongings import made_up_row
from tests.store.test_schema import FORMATS


@pytest.fixture(autouse=True)
def _no_wait_for_servers(monkeypatch):
    monkeypatch.setattr(postgres_locks, "_LISTEN_SECONDS", 0)


def contents(url):
    with closing(Database(url)) as database, database.reading() as records:
        return {table.name: set(records.core.execute(table.select())) for table in SCHEMA.sorted_tables}


@pytest.fixture
def site(sqlite_url):
    """Has a row in every table, and is still open, so that its latest writes are only in the log."""
    with closing(Database(sqlite_url)) as database:
        driver = StoreDriver(database)
        wren = driver.join("山雀")
        driver.write(known_deals.remember, ACCORDION, driver.now.date(), 1)
        saved = driver.finish(wren, 12)
        driver.write(links.take_up, driver.join("Lark"), saved.id, driver.now)
        driver.write(keep_a_mistake, saved.id, saved)
        driver.write(coach.keep_review, saved.id, saved)
        driver.write(aid.note_help, wren, DEAL_2)
        driver.write(transfers.issue, wren, driver.now)
        waders = driver.write(clubs.create, wren, "Waders", driver.now)
        driver.write(options.change, wren, {"sound": True})
        phone = driver.join("Phone")
        driver.write(clubs.join, phone, waders.invite, driver.now)
        driver.finish(phone, 13)
        wren = driver.merge(wren, phone)
        for table in (SCHEMA.tables[name] for name, rows in contents(sqlite_url).items() if not rows):
            driver.write(made_up_row, table, wren)
        yield driver


def test_a_backup_is_one_file_with_all_that_was_committed(idle_year, site, sqlite_url, tmp_path):
    before = contents(sqlite_url)
    with site.database.writing() as records:
        players.create(records, site.now)
        status, _ = idle_year(sqlite_url, "backup", tmp_path / "it's new" / "copy.db")
    assert status == 0
    assert [path.name for path in (tmp_path / "it's new").iterdir()] == ["copy.db"]
    restored = shutil.copy(tmp_path / "it's new" / "copy.db", tmp_path / "restored.db")
    assert contents(f"sqlite:///{restored}") == before


def test_a_backup_into_a_folder_is_dated(idle_year, sqlite_url, tmp_path):
    _, output = idle_year(sqlite_url, "backup", tmp_path)
    [copy] = tmp_path.glob("idle-year-2???-??-??-??????.db")
    assert str(copy) in output
    assert copy.stat().st_mode & 0o777 == 0o600


def test_earlier_backups_are_made_private(idle_year, sqlite_url, tmp_path):
    earlier, foreign = tmp_path / "idle-year-2026-03-04-030000.db", tmp_path / "notes.db"
    for file in (earlier, foreign):
        file.touch()
        file.chmod(0o644)
    idle_year(sqlite_url, "backup", tmp_path)
    assert [file.stat().st_mode & 0o777 for file in (earlier, foreign)] == [0o600, 0o644]


def test_a_backup_replaces_nothing(idle_year, site, sqlite_url, tmp_path):
    before = contents(sqlite_url)
    (notes := tmp_path / "notes.txt").write_text("mine")
    for path, cause in [(notes, "exists"), (site.database.file, "exists"), (notes / "a" / "b.db", "Cannot")]:
        status, output = idle_year(sqlite_url, "backup", path)
        assert status == 2 and cause in output
    assert (notes.read_text(), contents(sqlite_url)) == ("mine", before)


def test_a_backup_of_nothing_is_an_error(idle_year, tmp_path):
    status, output = idle_year(f"sqlite:///{tmp_path}/typo.db", "backup", tmp_path / "copy.db")
    assert status == 2 and "typo.db" in output
    assert list(tmp_path.iterdir()) == []


def test_a_backup_of_postgres_names_the_right_tool(idle_year, postgres_url, tmp_path):
    status, output = idle_year(postgres_url, "backup", tmp_path)
    assert status == 2 and "pg_dump" in output


def test_a_site_moves_with_every_row_and_back_again(idle_year, site, sqlite_url, blank_url, tmp_path):
    site.database.close()
    status, output = idle_year(sqlite_url, "copy-to", blank_url)
    assert status == 0 and "players: 2, games: 2, finishes: 2" in output
    assert idle_year(blank_url, "copy-to", f"sqlite:///{tmp_path}/back.db")[0] == 0
    assert contents(sqlite_url) == contents(blank_url) == contents(f"sqlite:///{tmp_path}/back.db")


def test_a_site_does_not_move_onto_another(idle_year, sqlite_url, database_url, driver, tmp_path):
    driver.join("Vole")
    driver.database.close()
    source = f"sqlite:///{tmp_path}/source.db"
    assert idle_year(sqlite_url, "copy-to", source)[0] == 0
    before = contents(database_url)
    for origin, cause in [(source, "already has players"), (database_url, "site's own database")]:
        status, output = idle_year(origin, "copy-to", database_url)
        assert status == 2 and cause in output
    assert contents(database_url) == before


def test_an_older_target_that_is_refused_is_not_upgraded(idle_year, sqlite_url, tmp_path):
    with closing(sqlite3.connect(old := tmp_path / "old.db")) as records:
        records.executescript((FORMATS / "0001.sql").read_text(encoding="utf-8"))
    content = old.read_bytes()
    status, output = idle_year(sqlite_url, "copy-to", f"sqlite:///{old}")
    assert status == 2 and "already has players" in output
    assert (old.read_bytes(), list(tmp_path.iterdir())) == (content, [old])
