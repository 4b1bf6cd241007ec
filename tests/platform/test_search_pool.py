"""Who gets the solver's threads, and when."""

import asyncio
import os
import sys
import threading
import time

import pytest
from anyio.from_thread import start_blocking_portal

from app.engine.solving.clock import SearchClock, search_time
from app.platform.searches import pool as pool_module
from app.platform.searches.pool import SearchPool
from app.platform.searches.search_queue import Client
from tests.servers import wait_until

PATIENCE = 120


@pytest.fixture
def pool(monkeypatch):
    monkeypatch.setattr(pool_module, "SHORT_RUN_SECONDS", 0.002)
    pool = SearchPool(runs_per_player=1, most_waiting=7)
    yield pool
    pool.close()


@pytest.fixture
def ask(pool):
    """Puts work in the line, and gives its future."""

    async def begin(client, work):
        task = asyncio.create_task(pool.run(client, work, asyncio.sleep(0)))
        for _ in range(3):  # Until it has its place, and any turn that it can have at once.
            await asyncio.sleep(0)
        return task

    async def end(task):
        return await task

    with start_blocking_portal() as portal:
        yield lambda address, work, player="": portal.start_task_soon(
            end, portal.call(begin, Client(address, player), work)
        )
        portal.call(portal.stop, True)


class Long:
    """A search that ends only when it is told to, or at its deadline."""

    def __init__(self):
        self.starts = 0
        self.is_running = self.may_end = False

    def __call__(self):
        self.starts, self.is_running = self.starts + 1, True
        deadline = search_time() + 600
        while not self.may_end and search_time() < deadline:
            time.sleep(0.002)
        self.is_running = False
        return "ended" if self.may_end else "cut short"


def flood(ask, *addresses):
    searches = [Long() for _ in addresses]
    return searches, [ask(address, search) for address, search in zip(addresses, searches, strict=True)]


def running(searches):
    return sum(search.is_running for search in searches)


@pytest.mark.parametrize(("addresses", "most"), [("aaaaaa", 1), ("abcdef", 3)])
def test_few_long_searches_run_at_once_a_short_one_passes_them_and_all_end(ask, addresses, most):
    searches, answers = flood(ask, *addresses)
    wait_until(lambda: all(search.starts for search in searches) and running(searches) == most)
    assert ask(addresses[0], lambda: "short").result(PATIENCE) == "short"

    for search in searches:
        search.may_end = True
    assert {answer.result(PATIENCE) for answer in answers} == {"ended"}
    assert [search.starts for search in searches] == [1] * most + [2] * (len(searches) - most)


def test_an_address_leaves_a_full_run_for_a_stranger(ask):
    neighbours, stranger = [Long() for _ in range(4)], Long()
    for player, search in enumerate(neighbours):
        ask("school", search, str(player))
    wait_until(lambda: all(search.starts for search in neighbours) and running(neighbours) == 2)

    answer = ask("elsewhere", stranger)
    wait_until(lambda: stranger.is_running)
    stranger.may_end = True
    assert (answer.result(PATIENCE), stranger.starts) == ("ended", 1)


@pytest.mark.parametrize("other", [("other", ""), ("greedy", "classmate")])
def test_whoever_has_had_least_goes_first(pool, ask, other):
    pool.queue.charge(Client("greedy"), 1)
    gates, order = [threading.Event() for _ in range(4)], []
    for address, gate in zip("abcd", gates, strict=True):
        ask(address, gate.wait)
    answers = [ask("greedy", lambda: order.append("greedy")) for _ in range(3)]
    answers.append(ask(other[0], lambda: order.append("other"), other[1]))

    gates[0].set()
    for answer in answers:
        answer.result(PATIENCE)
    for gate in gates:
        gate.set()
    assert order == ["other", "greedy", "greedy", "greedy"]


def test_a_search_that_holds_a_lock_is_never_put_to_sleep_with_it(ask):
    lock = threading.Lock()

    def locking():
        with lock:
            deadline = search_time() + 0.01
            while search_time() < deadline:
                pass
        return "ended"

    answers = [ask(address, locking) for address in "aabbccdd"]
    assert {answer.result(PATIENCE) for answer in answers} == {"ended"}


def test_a_full_line_turns_away_whoever_has_most_in_it(ask):
    _, answers = flood(ask, *["greedy"] * 9, "other")
    wait_until(lambda: sum(answer.cancelled() for answer in answers) == 2)
    assert [answer.cancelled() for answer in answers] == [False] * 7 + [True, True, False]


def test_a_line_full_of_single_searches_turns_away_the_newcomer(ask):
    _, answers = flood(ask, *"abcdefghi")
    wait_until(answers[-1].cancelled)
    assert not any(answer.done() for answer in answers[:-1])


def test_a_cancelled_search_ends_whether_running_or_waiting(pool, ask):
    searches, answers = flood(ask, "a", "b", "b")
    wait_until(lambda: all(search.starts for search in searches))
    for answer in answers:
        answer.cancel()
    wait_until(lambda: not running(searches) and not pool.queue)
    assert ask("b", lambda: 7).result(PATIENCE) == 7


def test_a_failure_goes_to_its_caller_and_the_pool_works_on(ask):
    with pytest.raises(ZeroDivisionError):
        ask("a", lambda: 1 / 0).result(PATIENCE)
    assert ask("a", lambda: 7).result(PATIENCE) == 7


def test_a_search_that_is_closed_gives_no_half_answer(pool, ask):
    searches, answers = flood(ask, "a", "b")
    wait_until(lambda: running(searches) == 2)
    pool.close()
    assert all(answer.exception(PATIENCE) for answer in answers)
    assert not running(searches)


def test_a_budget_counts_work_and_only_a_little_of_waiting():
    def clocks_over(step):
        clocks = (time.monotonic, search_time, time.thread_time)
        before = [clock() for clock in clocks]
        step()
        after = [clock() for clock in reversed(clocks)]
        return [end - start for start, end in zip(before, reversed(after), strict=True)]

    with SearchClock().running():
        wall, counted, _ = clocks_over(lambda: time.sleep(0.4))
    assert 0.04 < counted < wall / 4
    with SearchClock().running():
        _, counted, work = clocks_over(lambda: sum(range(10**6)))
    assert counted > work / 2


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives each thread its own priority.")
def test_only_the_searches_run_at_low_priority(ask):
    usual = os.nice(0)
    assert ask("a", lambda: os.nice(0)).result(PATIENCE) == min(usual + 10, 19)
    assert os.nice(0) == usual
