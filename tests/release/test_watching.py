"""Metrics and the log, as docs/operations.md gives them, and a database that is out of reach."""

import re
import sqlite3
from contextlib import closing, contextmanager

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.postgres import administrator
from tests.release.client import refusal
from tests.release.recording import on_each_engine
from tests.servers import wait_until


def metrics(server, client):
    [address] = set(re.findall(r"http://127\.0\.0\.1:\d+", server.output)) - {server.url}
    return list(text_string_to_metric_families(client.get(f"{address}/metrics").text))


def total(server, client, name, **labels):
    samples = [sample for family in metrics(server, client) for sample in family.samples]
    return sum(each.value for each in samples if each.name == name and each.labels.items() >= labels.items())


def test_requests_are_counted_by_their_pattern_and_not_logged(server, client):
    def counts():
        return [
            total(server, client, "idle_year_request_seconds_count", method="GET", route=route, status="404")
            for route in ("/replay/{finish_id}", "other")
        ]

    expected = [count + 1 for count in counts()]
    assert client.get("/replay/0123456789abcdef").status_code == client.get("/metrics").status_code == 404
    wait_until(lambda: counts() == expected)
    assert "0123456789abcdef" not in server.output


def test_searches_are_counted(server, client):
    def figures():
        answered = total(server, client, "idle_year_search_seconds_count", outcome="answered")
        return answered, total(server, client, "idle_year_search_cpu_seconds_total")

    before = figures()
    client.ask(client.start(deal="9100"), "hint")
    wait_until(lambda: all(now > then for now, then in zip(figures(), before, strict=True)))
    assert {(family.name, family.type) for family in metrics(server, client)} >= {
        ("idle_year_request_seconds", "histogram"),
        ("idle_year_search_seconds", "histogram"),
        ("idle_year_search_cpu_seconds", "counter"),
        ("idle_year_database_failures", "counter"),
    }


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


@on_each_engine
@pytest.mark.thorough
def test_a_database_out_of_reach_loses_nothing_and_is_told(server, client, site_url):
    failures, logged = total(server, client, "idle_year_database_failures_total"), len(server.output)
    game = client.start("five-piles", deal="1")
    with out_of_reach(site_url):
        assert refusal(client.offer_step(game, move="deal")) == (503, "unavailable")
        if site_url.startswith("postgresql"):  # A locked SQLite file can still be read.
            assert client.get("/healthz").status_code == 503
    assert client.look(game) == game
    assert client.play(game, "deal")["revision"] == 1
    assert total(server, client, "idle_year_database_failures_total") > failures
    assert re.search(r"\d{4}-\d\d-\d\dT[\d:.]+Z ERROR \[\d+\] ", server.output[logged:])
