"""What a worker counts for Prometheus. `app.cli.metrics_server` adds the workers up, and serves the sums."""

from asyncio import Future
from functools import cache
from time import perf_counter
from typing import Any

from prometheus_client import Counter, Histogram

from app.engine.errors import Refusal

_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 30)
_METHODS = {"GET", "POST", "PUT", "DELETE"}

_REQUESTS = Histogram(
    "idle_year_request_seconds", "Time to answer a request.", ["method", "route", "status"], buckets=_BUCKETS
)
_SEARCHES = Histogram(
    "idle_year_search_seconds", "Time from asking for a search to its end.", ["outcome"], buckets=_BUCKETS
)
SEARCH_WORK = Counter("idle_year_search_cpu_seconds", "Processor time spent on visitors' searches.")
SOLVER_STALL = Counter("idle_year_solver_stalled_seconds", "Time for which the solver made no progress.")
DATABASE_FAILURES = Counter("idle_year_database_failures", "Times that the database was out of reach.")


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    """Records one answer. `route` is a pattern, so that no label is a visitor's choice or holds a secret."""
    _requests(method if method in _METHODS else "other", route, status).observe(seconds)


def time_search(future: Future[Any]) -> None:
    started = perf_counter()
    future.add_done_callback(lambda _: _SEARCHES.labels(_outcome(future)).observe(perf_counter() - started))


def _outcome(future: Future[Any]) -> str:
    if future.cancelled():
        return "dropped"
    if error := future.exception():
        return "refused" if isinstance(error, Refusal) else "failed"
    return "answered"


@cache
def _requests(method: str, route: str, status: int) -> Histogram:
    return _REQUESTS.labels(method, route, status)
