"""A deleted player's name is in no file of an SQLite database."""

import subprocess
import sys
from contextlib import closing

import pytest

from app.platform.database.connection import Database
from app.play.players import store as players
from app.site.account import chores, erasing
from tests.records import StoreDriver

# In another process: to close one of the files in this one would drop SQLite's locks.
COUNT = (
    "import sys, pathlib; print(sum(pathlib.Path(f).read_bytes().count(b'Nightjar') for f in sys.argv[1:]))"
)


@pytest.fixture
def driver(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        yield StoreDriver(database)


def traces(driver):
    return int(subprocess.check_output([sys.executable, "-c", COUNT, *driver.database.file.parent.iterdir()]))


def delete(driver, player):
    driver.write(erasing.begin, player, driver.now)
    return chores.finish(driver.database, player.id)


def test_the_log_is_emptied(driver):
    nightjar = driver.join("Nightjar")
    driver.finish(nightjar, 12)
    assert traces(driver)
    assert delete(driver, nightjar) and not traces(driver)


def test_a_long_read_only_puts_it_off(driver):
    nightjar = driver.join("Nightjar")
    with driver.database.snapshot() as records:
        players.find(records, driver.tokens["Nightjar"])
        assert not delete(driver, nightjar) and traces(driver)
    chores.finish_all(driver.database)
    assert not traces(driver)


def test_a_copy_in_a_pages_spare_room_goes_too_and_the_neighbours_keep_everything(driver):
    nightjar, wren = driver.join("Nightjar of the heath"), driver.join("Wren")
    driver.finish(wren, 12)
    with driver.database.writing() as records:
        records.core.exec_driver_sql("PRAGMA secure_delete=OFF").close()  # As earlier releases could have it.
        players.rename(records, nightjar, "Nightjar of the heath at dusk")
        records.core.exec_driver_sql("PRAGMA secure_delete=ON").close()
    assert delete(driver, nightjar) and not traces(driver)
    assert driver.ranking() == [("Wren", 12)] and driver.read(players.find, driver.tokens["Wren"]) == wren
