"""A command that root runs leaves nothing that the server's user cannot open."""

import os
import shutil
from pathlib import Path

import pytest

from app.platform.database.location import read_url

pytestmark = pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a file away")

SERVER = 10001


@pytest.fixture
def file(sqlite_url):
    """The server's database, in a folder of root's."""
    shutil.chown(file := Path(read_url(sqlite_url).database), SERVER, SERVER)
    return file


@pytest.fixture
def backup(idle_year, sqlite_url, tmp_path):
    idle_year(sqlite_url, "backup", tmp_path / "backup.db")
    return tmp_path / "backup.db"


def owners_in(folder):
    return {path.stat().st_uid for path in folder.rglob("*")}


def test_the_lock_file_is_the_servers(idle_year, sqlite_url, file):
    assert "nobody" in idle_year(sqlite_url, "players", "hide", "nobody")[1]
    assert Path(f"{file}-lock").exists() and owners_in(file.parent) == {SERVER}


def test_a_restored_database_is_the_servers_even_if_it_was_missing(idle_year, sqlite_url, file, backup):
    idle_year(sqlite_url, "players", "hide", "nobody")
    for _ in range(2):
        assert idle_year(sqlite_url, "restore", backup, "--yes")[0] == 0
        assert owners_in(file.parent) == {SERVER}
        file.unlink()


def test_a_database_that_the_server_has_through_its_group_stays_so(idle_year, sqlite_url, file, backup):
    shutil.chown(file, 0)
    file.chmod(0o660)
    idle_year(sqlite_url, "restore", backup, "--yes")
    (lock := Path(f"{file}-lock")).touch()
    shutil.chown(lock, SERVER)
    idle_year(sqlite_url, "players", "hide", "nobody")
    assert (file.stat().st_gid, file.stat().st_mode & 0o777, lock.stat().st_uid) == (SERVER, 0o660, SERVER)


def test_a_new_database_goes_to_the_owner_of_the_folder_above_it(idle_year, sqlite_url, backup, tmp_path):
    (home := tmp_path / "home").mkdir()
    shutil.chown(home, SERVER)
    assert idle_year(sqlite_url, "copy-to", f"sqlite:///{home}/a/b/copied.db")[0] == 0
    assert idle_year(f"sqlite:///{home}/c/d/restored.db", "restore", backup, "--yes")[0] == 0
    assert owners_in(home) == {SERVER}
