"""`idle-year players` and `prune`, on a recorded site while it runs."""

import re

import pytest

from tests.release import recording
from tests.release.command import output, started
from tests.servers import running_server

pytestmark = pytest.mark.thorough

RELEASED = recording.answers("0007")


@pytest.fixture(scope="module")
def site_url(tmp_path_factory):
    with recording.recorded_database("0007", "sqlite", tmp_path_factory.mktemp("site")) as url:
        yield url


@pytest.fixture(scope="module", autouse=True)
def server(site_url):
    with running_server(site_url) as server:
        yield server


def finish_of(name):
    return RELEASED["games"][f"{name}'s"]["game"]["finish"]


def test_the_newest_players_are_listed_first(site_url):
    names = re.compile("Wren|Vole|Magpie|Heron")
    assert names.findall(output(site_url, "players")) == ["Heron", "Magpie", "Vole", "Wren"]
    assert "Wren" not in output(site_url, "players", "list", "E", "--limit", 2)


def test_a_player_is_hidden_put_back_and_renamed(site_url, client):
    def name():
        entries = client.board("five-piles-gaps")
        return next((entry["name"] for entry in entries if entry["finish"] == finish), None)

    finish = finish_of("otter")
    [id] = re.findall(r"\b[0-9a-f]{16}\b", output(site_url, "players", "list", "Otter"))
    output(site_url, "players", "hide", client.base_url.join(f"/challenge/{finish}"))
    assert name() is None and "A player" in client.open(f"/replay/{finish}").text
    output(site_url, "players", "unhide", id)
    assert name() == "Otter"
    output(site_url, "players", "reset-name", client.base_url.join(f"/replay/{finish}"))
    assert name() not in (None, "Otter")


def test_a_player_is_deleted_after_asking(site_url, new_client):
    stoat = new_client(cookie=RELEASED["cookies"]["stoat"])
    with started(site_url, "players", "delete", "Stoat") as process:
        process.communicate("n\n")
    assert stoat.export()["name"] == "Stoat"
    output(site_url, "players", "delete", "Stoat", "--yes")
    assert stoat.export()["name"] is None and stoat.get(f"/replay/{finish_of('stoat')}").status_code == 404


def test_prune_removes_an_empty_player_and_spares_the_rest(site_url, new_client):
    empty, wren = (new_client(cookie=RELEASED["cookies"][name]) for name in ("empty", "wren"))
    before = wren.export()
    output(site_url, "prune", "--dry-run")
    assert empty.export()["name"] is not None
    output(site_url, "prune", "--days", 7)
    assert empty.export()["name"] is None and wren.export() == before
