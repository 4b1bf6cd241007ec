"""When the solver runs out of time or room, and when the database is out of reach."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, contextmanager

from tests.postgres import administrator
from tests.release.client import Client, refusal
from tests.release.known import SLOW_TO_PROVE_LOST
from tests.servers import running_server

RANKS, SUITS = "A23456789TJQK", "CDHS"


def slow_rows():
    """One hard row under 52 namings of its cards, so that no two share a search."""
    for rank in range(13):
        for suit in range(4):
            names = RANKS[rank:] + RANKS[:rank] + SUITS[suit:] + SUITS[:suit]
            yield SLOW_TO_PROVE_LOST.translate(str.maketrans(RANKS + SUITS, names))


def test_a_search_that_runs_out_of_time_says_so(tmp_path):
    settings = {"IDLE_YEAR_SEARCH_SECONDS": "0.01", "IDLE_YEAR_SEARCH_THREADS": "2"}
    with running_server(f"sqlite:///{tmp_path}/site.db", **settings) as server, Client(server) as client:
        game = client.start(cards=SLOW_TO_PROVE_LOST)
        hint = client.ask(game, "hint")
        assert hint["verdict"] == client.ask(game, "chances")["verdict"] == "unknown"
        assert hint["move"] in game["legal_moves"]
        assert client.ask(game, "review")["proved"] is False


def test_a_full_solver_refuses_searches_but_not_moves(tmp_path):
    with (
        ThreadPoolExecutor(52) as threads,
        running_server(f"sqlite:///{tmp_path}/site.db", IDLE_YEAR_RATE_LIMIT="0") as server,
        Client(server) as client,
    ):
        games = [client.start(cards=row) for row in slow_rows()]
        asked = {threads.submit(client.offer_question, game, "chances"): game for game in games}
        refused = next(answer for answer in as_completed(asked) if answer.result().is_error)
        assert refusal(refused.result()) == (503, "busy")
        game = asked[refused]
        assert client.play(game, game["legal_moves"][0])["aid"] == "none"
        server.kill()  # The other searches would take minutes.


@contextmanager
def out_of_reach(url):
    if url.startswith("sqlite"):
        with closing(sqlite3.connect(url.removeprefix("sqlite:///"))) as connection:
            connection.execute("BEGIN IMMEDIATE")
            yield
        return
    name = url.partition("?")[0].rpartition("/")[2]
    with administrator() as connection:
        connection.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        connection.exec_driver_sql(
            f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE datname = '{name}'"
        )
        yield
        connection.exec_driver_sql(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")


def test_a_database_out_of_reach_loses_nothing(client, site_url):
    game = client.start("five-piles", deal="1")
    with out_of_reach(site_url):
        assert refusal(client.offer_step(game, move="deal")) == (503, "unavailable")
        if site_url.startswith("postgresql"):  # A locked SQLite file can still be read.
            assert client.get("/healthz").status_code == 503
    assert client.look(game) == game
    assert client.play(game, "deal")["revision"] == 1
