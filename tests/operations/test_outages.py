"""Each outage is a 503 with a plain message, changes nothing, and ends without a restart."""

import sys
from contextlib import closing, contextmanager
from pathlib import Path

import psutil
import pytest
from filelock import FileLock

from app.platform.database.connection import Database
from app.platform.database.location import read_url
from tests.postgres import administrator
from tests.servers import running_server

pytestmark = pytest.mark.thorough

IMPATIENT = """
from app.cli import main
from app.platform.database import connection
connection.PATIENCE_SECONDS = 1
main()
"""


@pytest.fixture
def impatient(monkeypatch):
    """Servers wait a second for a lock."""
    monkeypatch.setattr("tests.servers.COMMAND", [sys.executable, "-c", IMPATIENT])


def assert_survives(outage, server, visitor):
    game = visitor.move(server, visitor.begin(server))
    with outage:
        answer = visitor.offer_move(server, game)
    assert (answer.status_code, answer.json()["error"]) == (503, "unavailable")
    assert "try again" in answer.json()["message"] and int(answer.headers["Retry-After"]) > 0
    assert visitor.look(server, game) == game
    assert visitor.move(server, game)["revision"] == 2
    assert "The database failed" in server.output and "Traceback" not in server.output


@pytest.mark.usefixtures("impatient")
def test_a_locked_database(database_url, visitor):
    @contextmanager
    def locked():
        with closing(Database(database_url)) as database, database.engine.begin() as connection:
            connection.exec_driver_sql("BEGIN IMMEDIATE" if database.file else "LOCK TABLE games")
            assert visitor.get(f"{server.url}/healthz").status_code == 503
            yield

    with running_server(database_url) as server:
        assert_survives(locked(), server, visitor)


@pytest.mark.usefixtures("impatient")
def test_a_lock_file_that_is_held_elsewhere(sqlite_url, visitor):
    @contextmanager
    def held():
        with FileLock(f"{read_url(sqlite_url).database}-lock", 60):
            assert visitor.get(f"{server.url}/healthz").status_code == 503
            assert visitor.get(f"{server.url}/leaderboard/accordion").status_code == 200
            yield

    with running_server(sqlite_url) as server:
        assert_survives(held(), server, visitor)
        assert visitor.get(f"{server.url}/healthz").status_code == 200
        assert "another process is holding idle-year.db-lock" in server.output


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a process that is running")
def test_a_disk_that_takes_no_more(sqlite_url, visitor):
    @contextmanager
    def no_room(server):
        process = psutil.Process(server.process.pid)
        usual = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (4096, usual[1]))  # Leaves room for the server's own log.
        assert visitor.get(f"{server.url}/healthz").status_code == 503
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, usual)

    with running_server(sqlite_url) as server:
        assert_survives(no_room(server), server, visitor)
        assert visitor.get(f"{server.url}/healthz").status_code == 200


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can limit a process that is running")
def test_a_disk_with_too_little_room_for_a_game_is_unhealthy(sqlite_url, visitor):
    with running_server(sqlite_url) as server:
        room = Path(f"{read_url(sqlite_url).database}-wal").stat().st_size + 300_000
        psutil.Process(server.process.pid).rlimit(psutil.RLIMIT_FSIZE, (room, room))
        for deal in range(1, 100):
            answer = visitor.post(
                f"{server.url}/api/v1/games", json={"rules": "accordion", "deal": str(deal)}
            )
            if answer.is_error:
                break
        assert answer.status_code == visitor.get(f"{server.url}/healthz").status_code == 503


def test_an_unreachable_postgres(postgres_url, visitor):
    name = read_url(postgres_url).database

    @contextmanager
    def unreachable(server):
        with administrator() as connection:
            connection.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
            connection.exec_driver_sql(
                f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'"
            )
            for address in ("/healthz", "/leaderboard/accordion"):
                assert visitor.get(server.url + address).status_code == 503
            yield
            connection.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

    with running_server(postgres_url) as server:
        assert_survives(unreachable(server), server, visitor)
        assert visitor.get(f"{server.url}/healthz").status_code == 200
