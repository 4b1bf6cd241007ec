"""How requests share the solver."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from app.platform.searches import answers as answers_module
from app.platform.searches import loader as loader_module
from app.platform.searches import pool as pool_module
from app.platform.searches.loader import SolverLoader
from app.play import visit as visit_module
from tests.games import careless_game
from tests.servers import wait_until
from tests.visitor import words_of

PAGE_LOAD = {"Accept": "text/html"}


@pytest.fixture
def threads():
    threads = ThreadPoolExecutor(64)
    yield threads
    threads.shutdown(wait=False)


@pytest.fixture
def short_line(monkeypatch):
    """Named before the `site` fixture, this gives its line three places."""
    monkeypatch.setattr(answers_module, "MOST_WAITING", 2)


@pytest.fixture
def start(monkeypatch):
    """Named before the `site` fixture, this leaves its solver for the test to load."""
    start = SolverLoader.start
    monkeypatch.setattr(SolverLoader, "start", lambda _: None)
    return lambda site: start(site.answers._loader)


def hint(visitor, state):
    return visitor.post(f"/api/v1/games/{state['id']}/hint")


def waiting(site):
    return sum(shared.waiters for shared in list(site.answers._under_way.values()))


def ask_from(site, new_visitor, threads, *addresses):
    answers = []
    for number, address in enumerate(addresses, 100):
        asker = new_visitor(address)
        answers.append(threads.submit(hint, asker, asker.start(deal=str(number))))
        wait_until(lambda: waiting(site) == len(answers))
    return answers


def test_a_full_line_refuses_searches_but_not_play_nor_todays_deal(
    short_line, site, visitor, new_visitor, threads, held_searches
):
    ask_from(site, new_visitor, threads, "192.0.2.7", "192.0.2.8", "192.0.2.9")
    state = visitor.start("five-piles", deal="1")

    refused = hint(visitor, state)
    assert (refused.status_code, refused.json()["error"]) == (503, "busy")
    assert refused.headers["retry-after"] == "2"
    assert visitor.play(state, "deal")["aid"] == "none"
    assert visitor.start("five-piles", winnable=True)["deal"]

    site.rates.charge("searches", "192.0.2.1", 2400)
    assert visitor.get("/api/v1/daily/five-piles").status_code == 200
    assert visitor.get("/api/v1/daily/five-piles?date=2026-01-05").status_code == 429


def test_a_line_that_one_address_filled_has_room_for_another(
    short_line, site, visitor, new_visitor, threads, held_searches
):
    flood = ask_from(site, new_visitor, threads, *["192.0.2.99"] * 3)
    answer = threads.submit(hint, visitor, visitor.start(deal="1"))
    assert flood[-1].result().status_code == 503
    held_searches.set()
    assert answer.result().status_code == 200


def test_a_roomful_who_review_at_once_are_all_answered(new_visitor, threads):
    def review_twice(number):
        player = new_visitor()
        games = (player.finish(careless_game("accordion", number, seed)) for seed in (1, 2))
        return [len(player.coach(state, "review")["chances"]) - len(state["moves"]) for state in games]

    assert list(threads.map(review_twice, range(1, 5))) == [[1, 1]] * 4


def test_waiting_requests_take_no_thread_from_moves(site, visitor, threads, held_searches):
    state = visitor.start("five-piles", deal="1")
    answers = [threads.submit(hint, visitor, state) for _ in range(45)]  # The server has 40 threads.
    wait_until(lambda: waiting(site) == 45)
    assert visitor.play(visitor.start("five-piles", deal="2"), "deal")["revision"] == 1
    held_searches.set()
    assert {answer.result().status_code for answer in answers} == {200}


def test_only_so_many_wait_for_one_search(site, visitor, threads, held_searches, monkeypatch):
    monkeypatch.setattr(answers_module, "_MOST_JOINERS", 1)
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


def test_a_search_that_nobody_asks_for_again_is_dropped(site, visitor, held_searches, monkeypatch):
    monkeypatch.setattr(visit_module, "_SEARCH_PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(answers_module, "LINGER_SECONDS", 0.01)
    assert hint(visitor, visitor.start(deal="1")).status_code == 503
    wait_until(lambda: site.answers.is_idle)


def test_a_slow_review_shows_progress(visitor, held_searches):
    state = visitor.finish(careless_game("accordion", 4))
    address = f"/review/{state['id']}"

    assert "<progress" in visitor.agree(address).text
    held_searches.set()
    wait_until(lambda: "hx-refresh" in visitor.get(address, headers={"HX-Request": "true"}).headers)


def test_while_the_solver_starts_a_page_says_so_and_a_preview_is_drawn(start, site, visitor, monkeypatch):
    monkeypatch.setattr(visit_module, "_MOMENT_SECONDS", 0.01)
    page = visitor.get("/endgames/1", headers=PAGE_LOAD)
    assert (page.status_code, page.headers["refresh"]) == (503, "2")
    assert "coach is getting ready" in words_of(page)
    with monkeypatch.context() as impatient:
        impatient.setattr(visit_module, "_SEARCH_PATIENCE_SECONDS", 0.01)
        refused = visitor.get("/api/v1/daily/accordion").json()
    assert (refused["error"], "still starting" in refused["message"]) == ("busy", True)
    assert visitor.get("/preview/five-piles/1.png", headers=PAGE_LOAD).status_code == 200
    assert visitor.get("/healthz").status_code == 200

    start(site)
    wait_until(lambda: site.answers.is_ready)
    assert visitor.get("/endgames/1", headers=PAGE_LOAD, follow_redirects=True).status_code == 200


def test_health_metrics_and_the_log_show_a_stalled_search(
    site, visitor, threads, held_searches, monkeypatch, caplog
):
    monkeypatch.setattr(pool_module, "STALL_SECONDS", 0.01)
    counted = answers_module.metrics.SOLVER_STALL._value.get
    before = counted()
    answer = threads.submit(hint, visitor, visitor.start(deal="1"))

    wait_until(lambda: counted() > before and "stalled" in caplog.text)
    health = visitor.get("/healthz")
    assert (health.status_code, health.json()["error"]) == (503, "busy")
    held_searches.set()
    assert answer.result().status_code == visitor.get("/healthz").status_code == 200


def test_a_solver_that_cannot_load_shows_in_health_and_leaves_nobody_waiting(
    start, site, visitor, monkeypatch, caplog
):
    monkeypatch.setattr(loader_module, "is_warm", lambda: False)
    monkeypatch.setattr(loader_module, "warm_up", lambda: 1 / 0)
    start(site)
    assert visitor.get("/api/v1/daily/accordion").status_code == 200
    assert visitor.get("/healthz").status_code == 503
    assert "ZeroDivisionError" in caplog.text
