import os
import sys
import threading
import time

import pytest

from app.analysis import line as line_module
from app.analysis import pool as pool_module
from app.analysis.clock import search_time
from app.analysis.pool import Busy, SearchPool
from app.analysis.turns import Client, Job
from tests.servers import wait_until

PATIENCE = 120


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(pool_module, "is_warm", lambda: True)
    monkeypatch.setattr(pool_module, "warm_up", lambda: None)
    monkeypatch.setattr(line_module, "TURN_SECONDS", 0.002)
    pool = SearchPool(threads=1, waiting=7)
    yield pool
    pool.close()


def ask(pool, address, work, player=""):
    pool.enter(job := Job(Client(address, player), work))
    return job


class Endless:
    """A search that ends only when it is told to."""

    def __init__(self):
        self.starts = self.spells = 0
        self.is_begun = self.may_end = False

    def __call__(self):
        self.starts += 1
        self.is_begun = True
        try:
            while not self.may_end:
                self.spells += 1
                sum(range(10_000))
                search_time()
        finally:
            self.is_begun = False
        return "ended"


def flood(pool, *addresses):
    searches = [Endless() for _ in addresses]
    return searches, [ask(pool, address, search) for address, search in zip(addresses, searches, strict=True)]


def test_work_waits_for_the_warm_up(pool):
    futures = [pool.submit(lambda: pool.ready), ask(pool, "a", lambda: pool.ready).future]
    assert not pool.ready and not any(future.done() for future in futures)
    pool.start()
    assert [future.result(PATIENCE) for future in futures] == [True, True]
    wait_until(lambda: pool.idle)


@pytest.mark.parametrize("client", [("other", ""), ("greedy", "classmate")])
def test_another_client_goes_ahead_of_a_flood(pool, client):
    searches, _ = flood(pool, *["greedy"] * 7)
    job = ask(pool, client[0], lambda: sum(search.starts for search in searches), client[1])
    pool.start()
    assert job.future.result(PATIENCE) == 1


@pytest.mark.parametrize("other", [("b", ""), ("a", "classmate")])
def test_a_long_search_shares_the_solver_with_anothers(pool, other):
    pool.start()
    first, second = Endless(), Endless()
    jobs = [ask(pool, "a", first), ask(pool, other[0], second, other[1])]
    wait_until(lambda: min(first.spells, second.spells) > 200)
    second.may_end = True
    assert jobs[1].future.result(PATIENCE) == "ended"
    assert (first.starts, second.starts, first.is_begun) == (1, 1, True)


@pytest.mark.parametrize(("addresses", "room"), [("aaaaaa", 1), ("abcdef", 3)])
def test_few_long_searches_hold_memory_at_once_and_all_end(pool, addresses, room):
    pool.start()
    searches, jobs = flood(pool, *addresses)
    wait_until(lambda: all(job.is_long for job in jobs))
    wait_until(lambda: sum(search.is_begun for search in searches) == room)
    assert ask(pool, addresses[0], lambda: "quick").future.result(PATIENCE) == "quick"
    for search in searches:
        search.may_end = True
    assert {job.future.result(PATIENCE) for job in jobs} == {"ended"}
    assert sum(search.starts for search in searches) == 2 * len(searches) - room


def test_a_budget_counts_work_and_only_a_little_of_waiting(pool):
    def clocks_over(step):
        clocks = (time.monotonic, search_time, time.thread_time)
        before = [clock() for clock in clocks]
        step()
        after = [clock() for clock in reversed(clocks)]
        return [end - start for start, end in zip(before, reversed(after), strict=True)]

    pool.start()
    wall, counted, _ = ask(pool, "a", lambda: clocks_over(lambda: time.sleep(0.4))).future.result(PATIENCE)
    assert 0.04 < counted < wall / 4
    _, counted, work = ask(pool, "a", lambda: clocks_over(lambda: sum(range(10**6)))).future.result(PATIENCE)
    assert counted > work / 2


def test_a_search_that_gets_no_processor_time_still_gives_up_its_turn(pool):
    pool.start()
    starved = ask(pool, "a", lambda: time.sleep(0.1) or search_time())
    assert ask(pool, "b", starved.future.done).future.result(PATIENCE) is False


def test_a_full_line_turns_away_whoever_has_most_in_it(pool):
    _, jobs = flood(pool, *["greedy"] * 9, "other")
    assert [job.future.cancelled() for job in jobs] == [False] * 7 + [True, True, False]


def test_a_line_full_of_single_searches_turns_away_the_newcomer(pool):
    _, jobs = flood(pool, *"abcdefghi")
    assert [job.future.cancelled() for job in jobs] == [False] * 8 + [True]


def test_unwanted_searches_stop_whether_running_paused_or_waiting(pool):
    pool.start()
    searches, jobs = flood(pool, "a", "b", "b")
    wait_until(lambda: all(job.is_long for job in jobs))
    for job in jobs:
        job.wanted_until = 0
    wait_until(lambda: pool.idle)
    assert all(job.future.cancelled() for job in jobs)
    assert not any(search.is_begun for search in searches)


def test_the_sites_own_needs_pass_a_full_line_that_is_stuck(pool):
    pool.start()
    release = threading.Event()
    for address in "abcdefgh":
        ask(pool, address, release.wait)
    assert pool.submit(pow, 2, 3).result(PATIENCE) == 8
    assert not pool.idle
    release.set()


def test_a_failure_goes_to_its_caller_and_the_pool_works_on(pool):
    pool.start()
    for submit in (pool.submit, lambda work: ask(pool, "a", work).future):
        with pytest.raises(ZeroDivisionError):
            submit(lambda: 1 / 0).result(PATIENCE)
        assert submit(lambda: 7).result(PATIENCE) == 7


def test_closing_stops_every_search_and_takes_no_more(pool):
    pool.start()
    searches, jobs = flood(pool, "a", "b")
    wait_until(lambda: all(search.is_begun for search in searches))
    pool.close()
    assert all(job.future.cancelled() for job in [*jobs, ask(pool, "c", print)])
    wait_until(lambda: not any(search.is_begun for search in searches))
    with pytest.raises(Busy):
        pool.submit(pow, 2, 3)


def test_a_failed_warm_up_is_logged_and_leaves_nobody_waiting(pool, monkeypatch, caplog):
    monkeypatch.setattr(pool_module, "warm_up", lambda: 1 / 0)
    pool.start()
    assert ask(pool, "a", lambda: 8).future.result(PATIENCE) == 8
    assert not pool.ready
    assert "could not be loaded" in caplog.text


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives each thread its own priority.")
def test_only_the_searches_run_at_low_priority(pool):
    usual = os.nice(0)
    pool.start()
    for future in (pool.submit(os.nice, 0), ask(pool, "a", lambda: os.nice(0)).future):
        assert future.result(PATIENCE) == min(usual + 10, 19)
    assert os.nice(0) == usual
