"""A deleted player's name is in no file of an SQLite database."""

import subprocess
import sys
from contextlib import closing

import pytest

from app.platform.database.connection import Database
from app.play.players import store as players
from app.site.account import chores, erasing
from tests.records import Club

# In another process: to close one of the files in this one would drop SQLite's locks.
COUNT = (
    "import sys, pathlib; print(sum(pathlib.Path(f).read_bytes().count(b'Nightjar') for f in sys.argv[1:]))"
)


@pytest.fixture
def club(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        yield Club(database)


def traces(club):
    return int(subprocess.check_output([sys.executable, "-c", COUNT, *club.database.file.parent.iterdir()]))


def delete(club, player):
    club.write(erasing.begin, player, club.now)
    return chores.finish(club.database, player.id)


def test_the_log_is_emptied(club):
    nightjar = club.join("Nightjar")
    club.finish(nightjar, 12)
    assert traces(club)
    assert delete(club, nightjar) and not traces(club)


def test_a_long_read_only_puts_it_off(club):
    nightjar = club.join("Nightjar")
    with club.database.snapshot() as records:
        players.find(records, club.tokens["Nightjar"])
        assert not delete(club, nightjar) and traces(club)
    chores.finish_all(club.database)
    assert not traces(club)


def test_a_copy_in_a_pages_spare_room_goes_too_and_the_neighbours_keep_everything(club):
    nightjar, wren = club.join("Nightjar of the heath"), club.join("Wren")
    club.finish(wren, 12)
    with club.database.writing() as records:
        records.core.exec_driver_sql("PRAGMA secure_delete=OFF").close()  # As earlier releases could have it.
        players.rename(records, nightjar, "Nightjar of the heath at dusk")
        records.core.exec_driver_sql("PRAGMA secure_delete=ON").close()
    assert delete(club, nightjar) and not traces(club)
    assert club.ranking() == [("Wren", 12)] and club.read(players.find, club.tokens["Wren"]) == wren
