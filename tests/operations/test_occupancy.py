"""Servers, upgrades and `copy-to` keep out of one another's way."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from app.platform.database import connection as database_module
from app.platform.database import exclusive_use, postgres_locks, schema
from app.platform.database.connection import Database
from tests.pgbouncer import pgbouncer
from tests.postgres import administrator
from tests.servers import run_command, running_server

pytestmark = pytest.mark.thorough


@pytest.fixture(params=["sqlite", "postgres", "pgbouncer"])
def url(request):
    if request.param == "pgbouncer":
        with pgbouncer(request.getfixturevalue("postgres_url")) as url:
            yield url
    else:
        yield request.getfixturevalue(f"{request.param}_url")


def assert_refused(result, cause):
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "") and cause in line


def test_an_idle_server_stops_a_copy_and_a_killed_one_does_not(url, tmp_path):
    other = f"sqlite:///{tmp_path}/new/copy.db"
    with running_server(url):
        assert_refused(run_command(url, "copy-to", other), "A server")
        assert list(tmp_path.iterdir()) == []
        with closing(Database(other)) as database:
            schema.migrate(database)
        assert_refused(run_command(other, "copy-to", url), "A server")
    assert run_command(url, "copy-to", other).returncode == 0


def test_no_server_starts_during_a_copy(url, monkeypatch):
    monkeypatch.setattr(postgres_locks, "_LISTEN_SECONDS", 0)
    with exclusive_use.alone(Database(url)):
        assert_refused(run_command(url, "serve", "--port=0"), "being restored or copied")


def test_a_server_is_noticed_after_it_has_lost_its_connection(postgres_url):
    with closing(Database(postgres_url)) as served, exclusive_use.serving(served):
        with administrator() as connection:
            connection.exec_driver_sql(
                "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = %s",
                (served.engine.url.database,),
            )
        with pytest.raises(exclusive_use.InUse), exclusive_use.alone(Database(postgres_url)):
            pass


def test_servers_take_turns_at_an_upgrade_that_outlasts_their_patience(blank_url, monkeypatch):
    monkeypatch.setattr(database_module, "PATIENCE_SECONDS", 1)
    upgrade, has_begun, may_end = schema.upgrade, threading.Event(), threading.Event()

    def slow_upgrade(connection):
        upgrade(connection)
        has_begun.set()
        may_end.wait(60)

    def start():
        with closing(Database(blank_url)) as database:
            schema.migrate(database)
            schema.require_current(database)

    monkeypatch.setattr(schema, "upgrade", slow_upgrade)
    with ThreadPoolExecutor() as threads:
        first = threads.submit(start)
        has_begun.wait(60)
        second = threads.submit(start)
        threading.Timer(2.5, may_end.set).start()
        assert (first.result(), second.result()) == (None, None)
