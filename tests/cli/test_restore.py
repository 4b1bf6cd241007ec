import io
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.platform.database import restoring
from app.platform.database.connection import Database
from app.platform.database.location import read_url
from app.platform.database.schema import VERSION_TABLE
from tests.operations.visitor import Visitor
from tests.records import StoreDriver
from tests.servers import run_command, running_server
from tests.store.test_schema import FORMATS


@pytest.fixture
def file(sqlite_url):
    return Path(read_url(sqlite_url).database)


@pytest.fixture
def backup(idle_year, sqlite_url, tmp_path):
    """Holds Wren, but not Lark, who joined afterwards."""
    with closing(Database(sqlite_url)) as database:
        StoreDriver(database).join("Wren")
        idle_year(sqlite_url, "backup", tmp_path / "backup.db")
        StoreDriver(database).join("Lark")
    return tmp_path / "backup.db"


def names_in(file):
    with closing(sqlite3.connect(file)) as records:
        return {name for [name] in records.execute("SELECT name FROM players")}


def all_in(*folders):
    return {path: path.is_file() and path.read_bytes() for folder in folders for path in folder.rglob("*")}


def set_aside(output):
    return Path(output.rpartition("is now in ")[2].strip())


def test_a_second_restore_overwrites_nothing(idle_year, sqlite_url, file, backup):
    backup.chmod(0o644)
    content = backup.read_bytes()
    first, second = (set_aside(idle_year(sqlite_url, "restore", backup, "--yes")[1]) for _ in range(2))
    assert first.parent == second.parent == file.parent
    assert [names_in(folder / file.name) for folder in (first, second)] == [{"Wren", "Lark"}, {"Wren"}]
    assert (names_in(file), backup.read_bytes()) == ({"Wren"}, content)
    assert {path.stat().st_mode & 0o077 for path in (file, backup, first, first / file.name)} == {0}


@pytest.mark.thorough
def test_a_killed_servers_last_moves_are_set_aside_and_can_be_restored(idle_year, sqlite_url, file, backup):
    with Visitor() as visitor:
        with running_server(sqlite_url) as server:
            game = visitor.move(server, visitor.begin(server))
            status, output = idle_year(sqlite_url, "restore", backup, "--yes")
            assert status == 2 and "A server" in output and len(output.splitlines()) == 1
            assert not [path for path in file.parent.iterdir() if path.is_dir()]
            game = visitor.move(server, game)
        log = Path(f"{file}-wal").read_bytes()

        folder = set_aside(idle_year(sqlite_url, "restore", backup, "--yes")[1])
        assert (folder / f"{file.name}-wal").read_bytes() == log
        assert not Path(f"{file}-wal").exists() and names_in(file) == {"Wren"}

        assert idle_year(sqlite_url, "restore", folder / file.name, "--yes")[0] == 0
        with running_server(sqlite_url) as server:
            assert visitor.look(server, game) == game


@pytest.mark.thorough
def test_no_server_starts_during_a_restore(sqlite_url, file, backup):
    def start_a_server(*_counts):
        result = run_command(sqlite_url, "serve", "--port=0")
        assert result.returncode == 2 and "being restored" in result.stderr
        return True

    with closing(Database(sqlite_url)) as database:
        restoring.restore(database, backup, start_a_server)
    assert names_in(file) == {"Wren"}


@pytest.mark.parametrize("damage", [b"", b"\xff" * 8192])
def test_a_damaged_database_is_set_aside_as_it_is(idle_year, sqlite_url, file, backup, damage):
    file.write_bytes(damage)
    Path(f"{file}-wal").write_bytes(b"moves")
    folder = set_aside(idle_year(sqlite_url, "restore", backup, "--yes")[1])
    assert all_in(folder) == {folder / file.name: damage, folder / f"{file.name}-wal": b"moves"}
    assert names_in(file) == {"Wren"}


def test_an_older_backup_is_restored_on_a_new_machine(idle_year, tmp_path):
    with closing(sqlite3.connect(old := tmp_path / "100%41 old?.db")) as records:
        records.executescript((FORMATS / "0001.sql").read_text(encoding="utf-8"))
    file = tmp_path / "new" / "site.db"
    assert idle_year(f"sqlite:///{file}", "restore", old, "--yes") == (0, f"Restored {old} to {file}\n")
    assert (list(file.parent.iterdir()), names_in(file)) == ([file], names_in(old))


def test_it_asks_first(idle_year, sqlite_url, file, backup, monkeypatch):
    before = all_in(file.parent)
    for answer in ("n\n", ""):
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        status, output = idle_year(sqlite_url, "restore", backup)
        assert status == 2 and "players: 1, games: 0" in output and all_in(file.parent) == before
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    assert idle_year(sqlite_url, "restore", backup)[0] == 0 and names_in(file) == {"Wren"}


def run_sql(script):
    def spoil(backup):
        with closing(sqlite3.connect(backup)) as records:
            records.executescript(script)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (Path.unlink, "missing"),
        (lambda backup: (backup.unlink(), backup.mkdir()), "a folder"),
        (lambda backup: backup.write_bytes(b""), "no site's data"),
        (lambda backup: backup.write_text("Dear diary,\n" * 500), "not a database"),
        (lambda backup: backup.write_bytes(backup.read_bytes()[:-8192]), "malformed"),
        (run_sql("PRAGMA writable_schema=ON; DELETE FROM sqlite_master WHERE tbl_name='options'"), "damaged"),
        (run_sql(f"DROP TABLE {VERSION_TABLE}"), "another program"),
        (run_sql(f"UPDATE {VERSION_TABLE} SET version_num = '9999'"), "newer release"),
    ],
)
def test_a_bad_backup_changes_nothing(idle_year, sqlite_url, file, backup, tmp_path, spoil, cause):
    spoil(backup)
    before = all_in(file.parent, tmp_path)
    for url in (sqlite_url, f"sqlite:///{tmp_path}/new/site.db"):
        status, output = idle_year(url, "restore", backup, "--yes")
        [line] = output.splitlines()
        assert status == 2 and cause in line and str(backup) in line
    assert all_in(file.parent, tmp_path) == before


def test_the_database_is_no_backup_of_itself(idle_year, sqlite_url, file):
    status, output = idle_year(sqlite_url, "restore", file, "--yes")
    assert status == 2 and "the database itself" in output


@pytest.mark.parametrize("command", ["restore", "backup"])
def test_a_disk_that_takes_no_more_is_named(idle_year, sqlite_url, file, backup, tmp_path, command):
    resource = pytest.importorskip("resource")
    new, before = tmp_path / "new.db", all_in(file.parent, tmp_path)
    arguments, blamed, spared = (
        ([backup, "--yes"], file, backup) if command == "restore" else ([new], new, file)
    )
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (65536, usual[1]))
    try:
        status, output = idle_year(sqlite_url, command, *arguments)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)
    assert status == 2 and str(blamed) in output and str(spared) not in output
    assert all_in(file.parent, tmp_path) == before


def test_postgres_has_its_own_tool(idle_year, postgres_url, backup):
    status, output = idle_year(postgres_url, "restore", backup, "--yes")
    assert status == 2 and "pg_restore" in output
