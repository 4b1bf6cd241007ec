import os
import sys
import threading

import pytest

from app.analysis import pool as pool_module
from app.analysis.pool import Busy, SearchPool

PATIENCE = 120


@pytest.fixture
def pool():
    pool = SearchPool(threads=1, waiting=1)
    yield pool
    pool.close()


def occupy(pool):
    """Holds the pool's thread until the returned event is set."""
    begun, release = threading.Event(), threading.Event()
    future = pool.submit(lambda: begun.set() or release.wait(PATIENCE))
    assert begun.wait(PATIENCE)
    return future, release


def test_work_waits_for_the_warm_up(pool):
    future = pool.submit(lambda: pool.ready)
    assert not pool.ready
    assert not future.done()
    pool.start()
    assert future.result(PATIENCE) is True


def test_a_full_pool_refuses_at_once_and_recovers(pool):
    pool.start()
    _, release = occupy(pool)
    queued = pool.submit(pow, 2, 3)
    with pytest.raises(Busy) as refusal:
        pool.submit(pow, 2, 4)
    assert (refusal.value.code, pool.idle) == ("busy", False)
    release.set()
    assert queued.result(PATIENCE) == 8
    assert pool.submit(pow, 2, 5).result(PATIENCE) == 32


def test_a_cancelled_search_gives_up_its_place(pool):
    pool.submit(pow, 2, 1)
    assert pool.submit(pow, 2, 2).cancel()
    last = pool.submit(pow, 2, 3)
    pool.start()
    assert last.result(PATIENCE) == 8


def test_a_failure_goes_to_its_caller_and_the_pool_works_on(pool):
    pool.start()
    with pytest.raises(ZeroDivisionError):
        pool.submit(divmod, 1, 0).result(PATIENCE)
    assert pool.submit(divmod, 7, 2).result(PATIENCE) == (3, 1)


def test_closing_cancels_the_queue_and_does_not_wait_for_a_search(pool):
    pool.start()
    running, release = occupy(pool)
    queued = pool.submit(pow, 2, 3)
    pool.close()
    assert (running.done(), queued.cancelled()) == (False, True)
    with pytest.raises(Busy):
        pool.submit(pow, 2, 3)
    release.set()


def test_a_failed_warm_up_is_logged_and_leaves_nobody_waiting(pool, monkeypatch, caplog):
    monkeypatch.setattr(pool_module, "warm_up", lambda: 1 / 0)
    pool.start()
    assert pool.submit(pow, 2, 3).result(PATIENCE) == 8
    assert not pool.ready
    assert "could not be loaded" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives each thread its own priority.")
def test_only_the_searches_run_at_low_priority(pool):
    usual = os.nice(0)
    pool.start()
    assert pool.submit(os.nice, 0).result(PATIENCE) == min(usual + 10, 19)
    assert os.nice(0) == usual
