import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import patch

import httpx
import psutil
import pytest
from sqlalchemy import inspect

from app.cli import main
from app.cli.serve import _listen
from app.platform.database.connection import Database
from app.platform.database.location import read_url
from app.platform.database.schema import VERSION_TABLE
from app.platform.settings import read_settings
from tests.postgres import scratch_database
from tests.servers import CHECKOUT, environment_for, run_command, running_server, wait_until


@pytest.fixture
def refusal(monkeypatch, capsys, caplog):
    """The one line with which start-up stops, in this process. tests/release tries the real command."""
    monkeypatch.setattr("app.cli.serve._serve", lambda *_: pytest.fail("It set out to serve."))

    def refusal(database_url, *arguments, **environment):
        with patch.dict(os.environ, environment_for(database_url, **environment), clear=True):
            status = main(["--port", "0", *arguments])
        printed, complaint = capsys.readouterr()
        assert (status, printed, caplog.text) == (2, "", "")
        [line] = complaint.splitlines()
        return line

    on_stop = signal.getsignal(signal.SIGTERM)
    yield refusal
    signal.signal(signal.SIGTERM, on_stop)


# tests/release has the other two pairings.
@pytest.mark.parametrize(
    ("workers", "stop"), [(1, signal.SIGTERM), pytest.param(2, signal.SIGINT, marks=pytest.mark.thorough)]
)
def test_it_makes_its_database_says_where_and_stops_cleanly(tmp_path, workers, stop):
    file = tmp_path / "new folder" / "site.db"
    with running_server(f"sqlite:///{file}", workers=workers) as server:
        assert httpx.get(server.url, timeout=60, trust_env=False).status_code == 200
        modes = {path.name: path.stat().st_mode & 0o777 for path in file.parent.iterdir()}
        assert modes == {f"site.db{side}": 0o600 for side in ("", "-wal", "-shm", "-lock")}
        server.process.send_signal(stop)
        assert server.process.wait(60) == 0
        assert server.output.splitlines() == [
            f"Idle Year is at {server.url} (Ctrl-C stops it)",
            f"Its database is {file.resolve()}",
            "It has made a new, empty database. If the site has players, check IDLE_YEAR_DATABASE_URL.",
        ]


@pytest.mark.thorough
def test_workers_do_not_outlive_a_killed_supervisor(sqlite_url):
    with running_server(sqlite_url, workers=2) as server:
        workers = psutil.Process(server.process.pid).children()
        server.process.kill()
        wait_until(lambda: not any(map(is_running, workers)))


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_database_open_to_all_is_made_private(sqlite_url):
    file = Path(read_url(sqlite_url).database)
    file.chmod(0o644)
    with running_server(sqlite_url) as server:
        assert {part.stat().st_mode & 0o777 for part in file.parent.iterdir()} == {0o600}
        assert "new, empty" not in server.output


@pytest.mark.parametrize(
    ("variable", "value", "advice"),
    [
        ("IDLE_YEAR_RATELIMIT", "0", "Did you mean IDLE_YEAR_RATE_LIMIT?"),
        ("IDLE_YEAR_DB_URL", "sqlite:///site.db", "Did you mean IDLE_YEAR_DATABASE_URL?"),
        ("idle_year_db", "sqlite:///site.db", "unset it"),
        ("IDLE_YEAR_PORT", "9000", "unset it"),
    ],
)
def test_an_unknown_variable_stops_every_command(
    refusal, idle_year, sqlite_url, tmp_path, monkeypatch, variable, value, advice
):
    assert advice in refusal(sqlite_url, **{variable: value})
    monkeypatch.setenv(variable, value)
    for command in (["backup", tmp_path], ["players"], ["solve", "accordion", "1"]):
        status, output = idle_year(sqlite_url, *command)
        assert status == 2 and f"{variable} is not a setting" in output


@pytest.mark.parametrize("service", ["IDLE_YEAR", "IDLE_YEAR_DATABASE", "IDLE_YEAR_METRICS"])
def test_the_variables_of_a_kubernetes_service_are_ignored(idle_year, sqlite_url, monkeypatch, service):
    for name, value in {
        "SERVICE_HOST": "10.0.0.11",
        "SERVICE_PORT": "80",
        "SERVICE_PORT_HTTP_ALT": "80",
        "PORT": "tcp://10.0.0.11:80",
        "PORT_80_TCP": "tcp://10.0.0.11:80",
        "PORT_80_TCP_PROTO": "tcp",
        "PORT_80_TCP_PORT": "80",
        "PORT_80_TCP_ADDR": "10.0.0.11",
    }.items():
        monkeypatch.setenv(f"{service}_{name}", value)
    assert idle_year(sqlite_url, "players")[0] == 0
    assert read_settings().metrics_port is None


def test_compose_trusts_only_its_own_gateway():
    compose = (CHECKOUT / "compose.yaml").read_text()
    [gateway] = re.findall(r"gateway: ([\d.]+)", compose)
    assert re.findall(r"IDLE_YEAR_TRUSTED_PROXIES-(.*)}", compose) == [gateway]


def test_an_option_is_known_only_by_its_whole_name(idle_year, sqlite_url):
    status, output = idle_year(sqlite_url, "--work", "2")
    assert status == 2 and "No such option" in output and "--workers" in output


@pytest.mark.parametrize(
    ("value", "trusted"), [(None, "127.0.0.0/8,::1"), ("10.0.0.1", "10.0.0.1"), ("", ""), (" ", "")]
)
def test_loopback_is_trusted_unless_a_value_replaces_it(monkeypatch, value, trusted):
    monkeypatch.setenv("IDLE_YEAR_RATE_LIMIT", "")
    monkeypatch.delenv("IDLE_YEAR_TRUSTED_PROXIES", raising=False)
    if value is not None:
        monkeypatch.setenv("IDLE_YEAR_TRUSTED_PROXIES", value)
    assert (read_settings().trusted_proxies, read_settings().rate_limit) == (trusted, 1)


def test_answers_are_not_held_back_whatever_the_event_loop():
    with (
        _listen("127.0.0.1", 0) as listener,
        socket.create_connection(listener.getsockname()),
        listener.accept()[0] as accepted,
    ):
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_busy_port(refusal, sqlite_url):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(sqlite_url, "--port", str(port))
        result = run_command(sqlite_url, "--port=0", IDLE_YEAR_METRICS_PORT=str(port))
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout) == (2, "") and "Cannot serve metrics" in line


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("IDLE_YEAR_RATE_LIMIT", "off"),
        ("IDLE_YEAR_SEARCH_THREADS", "0"),
        ("IDLE_YEAR_TRUSTED_PROXIES", "127.0.0.1, nginx"),
    ],
)
def test_a_bad_setting(refusal, sqlite_url, variable, value):
    assert f"{variable} cannot be “{value}”" in refusal(sqlite_url, **{variable: value})


@pytest.mark.parametrize("content", [b"\n", b"Dear diary,\n" * 500, b"SQLite format 3\0" + b"\xff" * 4080])
def test_a_file_that_is_no_database_is_left_alone(refusal, tmp_path, content):
    (file := tmp_path / "site.db").write_bytes(content)
    line = refusal(f"sqlite:///{file}")
    assert "not a database" in line and "site.db" in line
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (content, [file])


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("CREATE TABLE recipes (name)", "another program"),
        ("CREATE TABLE alembic_version AS SELECT '0001' AS version_num", "another program"),
        (f"CREATE TABLE {VERSION_TABLE} AS SELECT '9999' AS version_num", "newer release"),
    ],
)
def test_a_database_that_is_not_this_releases_is_left_alone(refusal, tmp_path, script, cause):
    with closing(sqlite3.connect(file := tmp_path / "site.db")) as records:
        records.executescript(script)
    content = file.read_bytes()
    assert cause in refusal(f"sqlite:///{file}")
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (content, [file])


def test_a_newer_releases_postgres_is_left_alone(refusal, postgres_url):
    with closing(Database(postgres_url)) as database:
        with database.writing() as records:
            records.core.exec_driver_sql(f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
            records.core.exec_driver_sql("DROP TABLE dailies")
        assert "newer release" in refusal(postgres_url)
        assert not inspect(database.engine).has_table("dailies")


@pytest.mark.usefixtures("postgres_url")
def test_a_new_postgres_database_must_hold_any_name(refusal):
    with scratch_database("template0 ENCODING LATIN1 LOCALE 'C'") as url:
        assert "--encoding UTF8" in refusal(url)


def test_a_postgres_that_will_not_make_tables_says_why(refusal, postgres_url):
    assert "no schema has been selected" in refusal(f"{postgres_url}?options=-c search_path=nowhere")


def test_an_unreachable_database_is_named_without_its_password(refusal):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}/games"
        line = refusal(f"postgres://site:s3cret@{address}")
    assert address in line and "s3cret" not in line


def test_solving_does_not_load_the_web_stack():
    script = "import sys, app.cli; app.cli.main(['solve', 'accordion', '1']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=CHECKOUT, text=True).split()
    assert "app.cli.solve" in loaded and not {"sqlalchemy", "fastapi", "uvicorn"} & set(loaded)
