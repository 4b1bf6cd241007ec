"""Writers who share a commit must fare as if each had its own."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from sqlalchemy import event
from sqlmodel import insert

from app.file_lock import FileLock
from app.store import players
from app.store.database import Database, Outage
from app.store.rows.players import PlayerRow
from tests.servers import wait_until
from tests.store.club import WEDNESDAY_NOON, Club


@pytest.fixture
def club(sqlite_url):
    with closing(Database(sqlite_url)) as database:
        yield Club(database)


def join(records):
    return players.create(records, WEDNESDAY_NOON)[0]


def write_together(club, *writes):
    """Each queues behind the one before, while the first holds the turn. Gives their errors."""
    queue, futures = club.database._queue, []

    def first(records):
        for write in writes:
            futures.append(threads.submit(club.write, write))
            wait_until(lambda: queue._waiting == len(futures))
        join(records)

    with ThreadPoolExecutor(len(writes) + 1) as threads:
        return [threads.submit(club.write, first).exception(), *(future.exception() for future in futures)]


def test_writers_in_the_queue_share_a_commit_and_one_that_fails_spoils_no_other(club):
    def fail(records):
        join(records)
        raise KeyError

    commits = []
    event.listen(club.database.engine, "commit", commits.append)
    assert [bool(error) for error in write_together(club, fail, join, fail)] == [False, True, False, True]
    assert (club.rows_in(PlayerRow), len(commits)) == (2, 1)


def test_no_writer_is_told_that_a_lost_batch_was_kept(club):
    def fill_the_disk(records):
        records.core.exec_driver_sql("PRAGMA max_page_count=1").all()
        records.core.execute(
            insert(PlayerRow), vars(players.Player("x", "x" * 99_000, False)) | {"created_at": club.now}
        )

    errors = write_together(club, join, fill_the_disk, join)
    assert [type(error) for error in errors] == [Outage, Outage, Outage, type(None)]
    assert club.rows_in(PlayerRow) == 1


def test_giving_up_on_the_lock_file_leaves_one_thread_at_most_and_the_lock_free(tmp_path):
    holder, waiter, later = (FileLock(tmp_path / "lock") for _ in range(3))
    threads = set(threading.enumerate())
    with holder.held(0):
        for _ in range(5):
            with pytest.raises(TimeoutError), waiter.held(0.01):
                pass
        [left] = set(threading.enumerate()) - threads
    left.join()
    with later.held(0):
        pass
