"""Throwaway sites to measure, and the line that says what they were measured on."""

import os
import platform
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from tests.postgres import POSTGRES_SERVER, scratch_database
from tests.servers import CHECKOUT, Server, running_server


def print_conditions() -> None:
    print(
        f"{'PostgreSQL' if POSTGRES_SERVER else 'SQLite'}, Python {platform.python_version()}, "
        f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.2f} before the run\n"
    )


@contextmanager
def blank_database() -> Iterator[str]:
    """On PostgreSQL if TEST_POSTGRES_URL names a server, else SQLite."""
    if POSTGRES_SERVER:
        with scratch_database() as url:
            yield url
    else:
        with tempfile.TemporaryDirectory() as folder:
            yield f"sqlite:///{folder}/idle-year.db"


@contextmanager
def settled_server(
    database_url: str, workers: int = 1, proxies: str = "", checkout: Path = CHECKOUT
) -> Iterator[Server]:
    """A server without rate limits whose solver has loaded, so that loading it disturbs no measurement."""
    with running_server(
        database_url,
        workers=workers,
        checkout=checkout,
        IDLE_YEAR_RATE_LIMIT="0",
        IDLE_YEAR_TRUSTED_PROXIES=proxies,
    ) as server:
        wait_for_solver(server, workers)
        yield server


def wait_for_solver(server: Server, workers: int = 1) -> None:
    for day in range(1, 10 * workers):  # Enough to reach every worker.
        address = f"{server.url}/api/v1/daily/accordion?date=2026-01-{day:02}"
        httpx.get(address, timeout=120, trust_env=False).raise_for_status()


@contextmanager
def new_site(workers: int = 1, checkout: Path = CHECKOUT) -> Iterator[Server]:
    with blank_database() as url, settled_server(url, workers, checkout=checkout) as server:
        yield server
