"""The other commands and the settings, as docs/operations.md gives them."""

import signal
import socket
import sqlite3
import stat
import sys
from contextlib import ExitStack, closing

import httpx
import pytest

from tests.release import recording
from tests.release.command import NO_DATABASE, output, refused, started
from tests.release.survey import assert_opens_whole, survey
from tests.servers import ADDRESS, running_server, wait_until

RELEASED = recording.answers("0007")


def assert_serves_the_recorded_site(url):
    with running_server(url) as server:
        assert_opens_whole(survey(server, **RELEASED), RELEASED)


@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is elsewhere")
@pytest.mark.parametrize(
    ("arguments", "stop"),
    [("--port 0", signal.SIGINT), ("serve --host 127.0.0.1 --port 0 --workers 2", signal.SIGTERM)],
)
@pytest.mark.thorough
def test_it_serves_from_the_users_data_folder_until_stopped(tmp_path, arguments, stop):
    with started("", *arguments.split(), XDG_DATA_HOME=str(tmp_path)) as process:
        file, printed = tmp_path.resolve() / "idle-year" / "idle-year.db", ""
        for line in process.stdout:
            printed += line
            if ADDRESS.search(printed) and str(file) in printed:
                break
        address = ADDRESS.search(printed)[0]
        assert address.startswith("http://127.0.0.1:") and stat.S_IMODE(file.stat().st_mode) == 0o600
        assert httpx.get(f"{address}/healthz", timeout=60, trust_env=False).status_code == 200
        process.send_signal(stop)
        assert process.wait(60) == 0


def test_with_no_arguments_it_sets_out_to_serve():
    assert "IDLE_YEAR_RATE_LIMIT" in refused(NO_DATABASE, IDLE_YEAR_RATE_LIMIT="-1")


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("IDLE_YEAR_TRUSTED_PROXIES", "nginx"),
        ("IDLE_YEAR_SEARCH_THREADS", "65"),
        ("IDLE_YEAR_SEARCH_SECONDS", "61"),
    ],
)
@pytest.mark.thorough
def test_a_bad_setting(variable, value):
    assert variable in refused(NO_DATABASE, "serve", "--port=0", **{variable: value})


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = str(holder.getsockname()[1])
        assert port in refused(f"sqlite:///{tmp_path}/site.db", "serve", "--port", port)


@pytest.mark.thorough
def test_another_file_is_left_untouched(tmp_path):
    (file := tmp_path / "diary.txt").write_text("Dear diary,\n" * 500)
    assert "diary.txt" in refused(f"sqlite:///{file}", "serve", "--port=0")
    assert file.read_text() == "Dear diary,\n" * 500


@pytest.mark.thorough
def test_the_compiled_solver_is_kept_where_it_is_told(tmp_path):
    """The first piece of machine code shows it. The whole compile would take most of a minute."""
    told, usual = tmp_path / "told", tmp_path / "usual"
    with started(
        NO_DATABASE, "solve", "accordion", "1", NUMBA_CACHE_DIR=str(told), XDG_CACHE_HOME=str(usual)
    ):
        wait_until(lambda: any(tmp_path.rglob("*.nbc")))
    assert any(told.rglob("*.nbc")) and not any(usual.rglob("*.nbc"))


def test_a_database_from_a_newer_release_is_left_untouched(tmp_path):
    with recording.recorded_database("0007", "sqlite", tmp_path) as url:
        with closing(sqlite3.connect(file := tmp_path / "site.db")) as connection, connection:
            connection.execute("UPDATE idle_year_version SET version_num = '9999'")
        before = file.read_bytes()
        refused(url, "serve", "--port=0")
        assert file.read_bytes() == before


@pytest.mark.thorough
def test_a_backup_taken_before_an_upgrade_is_served_and_copied_to_each_engine(tmp_path, tmp_path_factory):
    with recording.recorded_database("0007", "sqlite", tmp_path) as url:
        output(url, "backup", f"{tmp_path}/backups/")
        [copy] = (tmp_path / "backups").glob("idle-year-????-??-??-??????.db")
        assert stat.S_IMODE(copy.stat().st_mode) == 0o600
        assert str(copy) in refused(url, "backup", copy)
    with running_server(source := f"sqlite:///{copy}"):
        pass  # `copy-to` takes only a database that has been upgraded.
    with ExitStack() as databases:
        for engine in reversed(recording.ENGINES):
            target = databases.enter_context(
                recording.blank_database(engine, tmp_path_factory.mktemp("copy"))
            )
            output(source, "copy-to", target)
            refused(source, "copy-to", target)  # It has players now.
            source = target
        assert_serves_the_recorded_site(target)
