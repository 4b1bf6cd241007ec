"""Times the same pages for a small case and a large one, turn about, so that noise falls on both alike."""

import statistics
import time
from collections.abc import Iterable

import click
import httpx

from app.play.players.cookies import COOKIE

requests_option = click.option("--requests", default=100, help="Of each page, in each case.")


def browser(url: str, token: str) -> httpx.Client:
    return httpx.Client(base_url=url, cookies={COOKIE: token}, trust_env=False)


def compare(addresses: Iterable[str], cases: dict[str, httpx.Client], requests: int) -> None:
    print(f"{'Median ms':56}{''.join(f'{name:>12}' for name in cases)}   ratio")
    for address in addresses:
        rounds = [[_milliseconds(client, address) for client in cases.values()] for _ in range(requests)]
        small, large = map(statistics.median, zip(*rounds, strict=True))
        print(f"{address:56}{small:12.2f}{large:12.2f}{large / small:8.2f}")


def _milliseconds(client: httpx.Client, address: str) -> float:
    started = time.perf_counter()
    client.get(address).raise_for_status()
    return 1000 * (time.perf_counter() - started)
