"""Work that must not grow with the data. It is counted in SQLite's own instructions, so no clock is read."""

from contextlib import closing
from datetime import timedelta

import pytest
from sqlalchemy import event

from app.features.boards import store as boards
from app.features.daily import known_deals
from app.features.league import store as league
from app.platform.database.connection import Database
from app.play.aid import Aid
from app.site.account import chores
from tests.records import ACCORDION, DEAL_2, WEDNESDAY_NOON, StoreDriver

TODAY = WEDNESDAY_NOON.date()
FIRST_TRIES = league.Week.of(ACCORDION, TODAY)._replace(most_aid=Aid.NONE)
MANY = 40


@pytest.fixture
def site(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        site = StoreDriver(database)
        site.write(known_deals.remember, ACCORDION, TODAY, 1)
        yield site


def instructions(site, work):
    counted = []

    def count(connection, *_):
        connection.set_progress_handler(lambda: counted.append(1), 1)

    def stop(connection, *_):
        connection.set_progress_handler(None, 1)

    engine = site.database.engine
    event.listen(engine, "checkout", count)
    event.listen(engine, "checkin", stop)
    work()
    event.remove(engine, "checkout", count)
    event.remove(engine, "checkin", stop)
    assert counted
    return len(counted)


def assert_no_dearer(before, after):
    """A walk through the rows that were added would take several instructions for each."""
    assert after - before < MANY


@pytest.mark.parametrize(
    "read",
    [
        pytest.param(lambda site: site.read(league.top, league.Week.of(ACCORDION, TODAY), 3), id="league"),
        pytest.param(lambda site: site.read(league.top, FIRST_TRIES, 3), id="league of first tries"),
        pytest.param(lambda site: site.read(boards.top, site.board(), 3), id="board"),
        pytest.param(lambda site: chores.unfinished(site.database), id="chores"),
    ],
)
@pytest.mark.thorough
def test_more_players_make_it_no_dearer(site, read):
    for number in range(4):
        site.finish(site.join(f"Early {number}"), 12)
    before = instructions(site, lambda: read(site))
    for number in range(MANY):
        site.finish(site.join(f"Late {number}"), 25)
    assert_no_dearer(before, instructions(site, lambda: read(site)))


def test_more_days_make_it_no_dearer_to_tell_a_daily(site):
    before = instructions(site, lambda: site.read(known_deals.purpose_of, DEAL_2))
    for days in range(1, MANY):
        site.write(known_deals.remember, ACCORDION, TODAY + timedelta(days), 100 + days)
    assert_no_dearer(before, instructions(site, lambda: site.read(known_deals.purpose_of, DEAL_2)))
