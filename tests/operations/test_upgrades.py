"""No upgrade happens under a running server, and the one from an early format clears deleted names."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import pytest

from app.platform.database import exclusive_use, postgres_locks, schema
from app.platform.database.connection import Database
from app.platform.database.location import BadDatabase
from tests.pgbouncer import pgbouncer
from tests.postgres import POSTGRES_SERVER
from tests.release.recording import recorded_database
from tests.store.test_schema import FORMATS

ROUTES = ["sqlite", "postgresql", "pgbouncer"] if POSTGRES_SERVER else ["sqlite"]


@pytest.fixture
def next_release(monkeypatch):
    """Makes today's format an old one."""
    formats = ["9999", *schema._formats()]
    monkeypatch.setattr(schema, "_formats", lambda: formats)


def migrate(url):
    with closing(Database(url)) as database:
        schema.migrate(database)
        return schema.format_of(database)


@pytest.mark.parametrize("route", ROUTES)
def test_the_next_release_does_not_upgrade_under_this_one(route, request, monkeypatch):
    url = request.getfixturevalue("sqlite_url" if route == "sqlite" else "postgres_url")
    request.getfixturevalue("next_release")
    monkeypatch.setattr(exclusive_use, "_PATIENCE_MILLISECONDS", 0)
    monkeypatch.setattr(schema, "upgrade", lambda _: pytest.fail("It upgraded."))
    with ExitStack() as stack:
        if route == "pgbouncer":
            url = stack.enter_context(pgbouncer(url))
        stack.enter_context(exclusive_use.serving(stack.enter_context(closing(Database(url)))))
        with pytest.raises(exclusive_use.InUse):
            migrate(url)


@pytest.mark.parametrize("route", ROUTES)
def test_a_server_that_takes_no_lock_is_noticed_and_others_then_take_turns(route, tmp_path, monkeypatch):
    with ExitStack() as stack, ThreadPoolExecutor(3) as threads:
        url = stack.enter_context(
            recorded_database("0007", route.replace("pgbouncer", "postgresql"), tmp_path)
        )
        if route == "pgbouncer":
            url = stack.enter_context(pgbouncer(url))
        with closing(Database(url)) as old, monkeypatch.context() as impatient:
            impatient.setattr(exclusive_use, "_PATIENCE_MILLISECONDS", 0)
            impatient.setattr(postgres_locks, "_LISTEN_SECONDS", 0)
            assert schema.format_of(old) == "0007"
            refused = threads.submit(migrate, url)
            while route == "pgbouncer" and not refused.done():
                with old.reading() as records:
                    records.core.exec_driver_sql("SELECT count(*) FROM players")
            assert isinstance(refused.exception(), exclusive_use.InUse)
            assert schema.format_of(old) == "0007"
        monkeypatch.setattr(postgres_locks, "_LISTEN_TO_POOLER_SECONDS", 0.1)
        assert set(threads.map(migrate, [url] * 3)) == {schema._formats()[0]}


@pytest.fixture
def file(tmp_path):
    """A database of format 0015 with a name that was deleted, but not overwritten."""
    with closing(sqlite3.connect(file := tmp_path / "site.db")) as records:
        records.executescript((FORMATS / "0015.sql").read_text(encoding="utf-8"))
        records.executescript(
            """PRAGMA journal_mode=WAL; PRAGMA secure_delete=OFF;
            INSERT INTO players (id, name, hidden, created_at) VALUES ('gone', 'Nightjar', 0, '2026-03-04');
            DELETE FROM players WHERE id = 'gone';"""
        )
    assert has_name(file)
    return file


def has_name(file):
    return any(b"Nightjar" in part.read_bytes() for part in file.parent.iterdir())


@pytest.mark.usefixtures("next_release")
def test_deleted_names_go_before_the_format_changes(file, monkeypatch):
    def interrupt(*_):
        assert not has_name(file)
        raise KeyboardInterrupt

    monkeypatch.setattr(schema.command, "upgrade", interrupt)
    with pytest.raises(KeyboardInterrupt):
        migrate(f"sqlite:///{file}")


@pytest.mark.usefixtures("next_release")
def test_a_full_disk_puts_off_the_upgrade_and_changes_nothing(file):
    resource = pytest.importorskip("resource")
    content, usual = file.read_bytes(), resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (65536, usual[1]))
    try:
        with pytest.raises(BadDatabase, match="disk is full"):
            migrate(f"sqlite:///{file}")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert file.read_bytes() == content
    migrate(f"sqlite:///{file}")
    assert not has_name(file)
