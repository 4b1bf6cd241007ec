"""The other commands and the settings, as docs/operations.md gives them."""

import re
import signal
import socket
import sys

import httpx
import pytest

from tests.release import recording
from tests.release.client import Client, assert_holds
from tests.release.command import NO_DATABASE, output, refused, started
from tests.servers import ADDRESS, run_command, running_server, wait_until

RELEASED = recording.answers()


@pytest.fixture(scope="module", params=recording.ENGINES)
def site_url(request, tmp_path_factory):
    with recording.recorded_database(request.param, tmp_path_factory.mktemp("site")) as url:
        yield url


def assert_serves_the_recorded_site(url):
    with running_server(url) as server, Client(server, RELEASED["cookies"]["wren"]) as wren:
        assert_holds(wren.get("/me/export").json(), RELEASED["exports"]["wren"])
        assert_holds(wren.board(deal="617"), RELEASED["boards"]["accordion?deal=617"]["entries"])


@pytest.mark.parametrize("flag", ["-h", "--help"])
def test_help_lists_the_commands(flag):
    assert {"serve", "solve", "backup", "players", "copy-to"} <= set(output(NO_DATABASE, flag).split())


def test_an_unknown_command():
    result = run_command(NO_DATABASE, "shuffle")
    assert (result.returncode, result.stdout) == (2, "") and "shuffle" in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the data folder is elsewhere")
@pytest.mark.parametrize(
    ("arguments", "stop"),
    [("--port 0", signal.SIGINT), ("serve --host 127.0.0.1 --port 0 --workers 2", signal.SIGTERM)],
)
def test_it_serves_from_the_users_data_folder_until_stopped(tmp_path, arguments, stop):
    with started("", *arguments.split(), XDG_DATA_HOME=str(tmp_path)) as process:
        file, printed = tmp_path.resolve() / "idle-year" / "idle-year.db", ""
        for line in process.stdout:
            printed += line
            if ADDRESS.search(printed) and str(file) in printed:
                break
        address = ADDRESS.search(printed)[0]
        assert address.startswith("http://127.0.0.1:") and file.exists()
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
def test_a_bad_setting(variable, value):
    assert variable in refused(NO_DATABASE, "serve", "--port=0", **{variable: value})


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = str(holder.getsockname()[1])
        assert port in refused(f"sqlite:///{tmp_path}/site.db", "serve", "--port", port)


def test_another_file_is_left_untouched(tmp_path):
    (file := tmp_path / "diary.txt").write_text("Dear diary,\n" * 500)
    assert "diary.txt" in refused(f"sqlite:///{file}", "serve", "--port=0")
    assert file.read_text() == "Dear diary,\n" * 500


def test_the_compiled_solver_is_kept_where_it_is_told(tmp_path):
    """The first piece of machine code shows it. The whole compile would take most of a minute."""
    told, usual = tmp_path / "told", tmp_path / "usual"
    with started(
        NO_DATABASE, "solve", "accordion", "1", NUMBA_CACHE_DIR=str(told), XDG_CACHE_HOME=str(usual)
    ):
        wait_until(lambda: any(tmp_path.rglob("*.nbc")))
    assert any(told.rglob("*.nbc")) and not any(usual.rglob("*.nbc"))


def test_a_backup_taken_before_an_upgrade_can_be_served(tmp_path):
    with recording.recorded_database("sqlite", tmp_path) as url:
        output(url, "backup", f"{tmp_path}/backups/")
        [copy] = (tmp_path / "backups").glob("idle-year-????-??-??-??????.db")
        assert str(copy) in refused(url, "backup", copy)
    assert_serves_the_recorded_site(f"sqlite:///{copy}")


@pytest.mark.parametrize("engine", recording.ENGINES)
def test_a_site_is_copied_to_the_other_engine_but_not_over_players(engine, tmp_path, tmp_path_factory):
    other = recording.ENGINES[-1] if engine == "sqlite" else "sqlite"
    with (
        recording.recorded_database(engine, tmp_path_factory.mktemp("site")) as source,
        recording.blank_database(other, tmp_path) as target,
    ):
        assert_serves_the_recorded_site(source)
        output(source, "copy-to", target)
        refused(source, "copy-to", target)
        assert_serves_the_recorded_site(target)


@pytest.mark.usefixtures("server")
class TestWhileTheSiteRuns:
    def test_players_are_listed_the_newest_first(self, site_url):
        listed = re.findall("Magpie|Otter|Vole|Wren", output(site_url, "players"))
        assert listed == ["Magpie", "Otter", "Vole", "Wren"]
        listed = output(site_url, "players", "list", "E", "--limit", 2)
        assert "Magpie" in listed and "Otter" not in listed

    def test_a_player_is_hidden_put_back_and_renamed(self, site_url, client):
        def names():
            return [entry["name"] for entry in client.board("accordion-wild")]

        finish = RELEASED["games"]["accordion-wild"]["game"]["finish"]
        output(site_url, "players", "hide", client.base_url.join(f"/replay/{finish}"))
        assert names() == []
        output(
            site_url,
            "players",
            "unhide",
            re.search(r"\b\w{16}\b", output(site_url, "players", "list", "Heron"))[0],
        )
        assert names() == ["Heron"]
        output(site_url, "players", "reset-name", "Heron")
        [name] = names()
        assert name != "Heron"
        assert "Nobody" in refused(site_url, "players", "hide", "Nobody")
