"""How requests share the solver."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.analysis.pool import SearchPool
from app.analysis.turns import Client, Job
from app.web import searches as searches_module
from app.web import visit as visit_module
from app.web.searches import MOST_WAITING
from tests.games import careless_game
from tests.servers import wait_until
from tests.web.visitor import words_of

PAGE_LOAD = {"Accept": "text/html"}


@pytest.fixture
def threads():
    threads = ThreadPoolExecutor(64)
    yield threads
    threads.shutdown(wait=False)


def hint(visitor, state):
    return visitor.post(f"/api/v1/games/{state['id']}/hint")


def waiting(site):
    return sum(shared.waiters for shared in list(site.searches._under_way.values()))


def fill_the_line(site, address):
    for place in range(MOST_WAITING):
        site.pool.enter(Job(Client(address or str(place)), lambda: None))


def test_a_full_line_refuses_searches_but_not_play(site, visitor, held_searches):
    state = visitor.start("five-piles", deal="1")
    fill_the_line(site, address=None)

    refused = hint(visitor, state)
    assert (refused.status_code, refused.json()["error"]) == (503, "busy")
    assert refused.headers["retry-after"] == "2"
    assert visitor.play(state, "deal")["aid"] == "none"
    assert visitor.start("five-piles", winnable=True)["deal"]


def test_a_line_that_one_address_filled_has_room_for_another(site, visitor, threads, held_searches):
    fill_the_line(site, "192.0.2.99")
    answer = threads.submit(hint, visitor, visitor.start(deal="1"))
    wait_until(lambda: waiting(site))
    held_searches.set()
    assert answer.result().status_code == 200


def test_waiting_requests_take_no_thread_from_moves(site, visitor, threads, held_searches):
    state = visitor.start("five-piles", deal="1")
    answers = [threads.submit(hint, visitor, state) for _ in range(45)]  # The server has 40 threads.
    wait_until(lambda: waiting(site) == 45)
    assert visitor.play(visitor.start("five-piles", deal="2"), "deal")["revision"] == 1
    held_searches.set()
    assert {answer.result().status_code for answer in answers} == {200}


def test_only_so_many_wait_for_one_search(site, visitor, threads, held_searches, monkeypatch):
    monkeypatch.setattr(searches_module, "_MOST_JOINERS", 1)
    state = visitor.start(deal="1")
    answers = [threads.submit(hint, visitor, state) for _ in range(2)]
    wait_until(lambda: waiting(site) == 2)
    assert hint(visitor, state).json()["error"] == "busy"
    held_searches.set()
    assert [answer.result().status_code for answer in answers] == [200, 200]


def test_one_addresss_limit_does_not_reach_another_who_asks_the_same(
    site, new_visitor, threads, held_searches
):
    answers = []
    for asker in (new_visitor("192.0.2.1"), new_visitor("192.0.2.2")):
        answers.append(threads.submit(hint, asker, asker.start(deal="1")))
        wait_until(lambda: waiting(site) == len(answers))
    site.rates.charge("milliseconds of searching", "192.0.2.1", 30_000)
    held_searches.set()
    assert [answer.result().status_code for answer in answers] == [429, 200]


def test_todays_deal_waits_in_no_line_and_is_charged_to_nobody(site, visitor, held_searches):
    fill_the_line(site, address=None)
    site.rates.charge("searches", "192.0.2.1", 2400)
    assert visitor.get("/api/v1/daily/five-piles").status_code == 200
    assert visitor.get("/api/v1/daily/five-piles?date=2026-01-05").status_code == 429


def test_a_slow_review_shows_progress(visitor, held_searches):
    state = visitor.finish(careless_game("accordion", 4))
    address = f"/review/{state['id']}"

    assert "<progress" in visitor.post(address, follow_redirects=True).text
    held_searches.set()
    wait_until(lambda: "hx-refresh" in visitor.get(address, headers={"HX-Request": "true"}).headers)


@pytest.fixture
def start(monkeypatch):
    """Asked for before the site, this leaves its pool for the test to start."""
    start = SearchPool.start
    monkeypatch.setattr(SearchPool, "start", lambda _: None)
    return start


def test_while_the_solver_starts_a_page_says_so_and_comes_back(start, site, visitor, monkeypatch):
    monkeypatch.setattr(visit_module, "_MOMENT_SECONDS", 0.01)
    page = visitor.get("/endgames/1", headers=PAGE_LOAD)
    assert (page.status_code, page.headers["refresh"]) == (503, "2")
    assert "solver" in words_of(page)
    with monkeypatch.context() as impatient:
        impatient.setattr(visit_module, "_SEARCH_PATIENCE_SECONDS", 0.01)
        refused = visitor.get("/api/v1/daily/accordion").json()
    assert (refused["error"], "still starting" in refused["message"]) == ("busy", True)

    start(site.pool)
    wait_until(lambda: site.pool.ready)
    assert visitor.get("/endgames/1", headers=PAGE_LOAD, follow_redirects=True).status_code == 200
