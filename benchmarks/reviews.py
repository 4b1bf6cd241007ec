"""Does anyone wait long for a hint while others keep the solver full?

First six players behind one address review finished games without a pause. Then one address keeps 60
connections asking for previews, grades and reviews. Rate limits are off, so only the taking of turns helps.
"""

import asyncio
import statistics
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Sequence
from itertools import count, cycle

import click
import httpx
import psutil
import uvloop

from benchmarks.busy_pool import FLOODER, STRANGER, hint_address, player_at, seconds_for
from benchmarks.sites import blank_database, print_conditions, settled_server
from tests.games import careless_game
from tests.servers import Server

Request = Callable[[httpx.AsyncClient], Awaitable[httpx.Response]]

_DEALS = count(1)  # None twice, since answers are kept.


async def review(player: httpx.AsyncClient) -> httpx.Response:
    game = careless_game("accordion", next(_DEALS))
    started = await player.post("/games", json={"rules": "accordion", "deal": str(game.deal.number)})
    address = f"/games/{started.raise_for_status().json()['id']}"
    for revision, move in enumerate(game.moves):
        (await player.post(f"{address}/moves", json={"move": move, "revision": revision})).raise_for_status()
    return await player.post(f"{address}/review")


async def grade(player: httpx.AsyncClient) -> httpx.Response:
    return await player.get(f"/deals/five-piles/{next(_DEALS)}")


async def preview(player: httpx.AsyncClient) -> httpx.Response:
    return await player.get(player.base_url.copy_with(path=f"/preview/accordion/{next(_DEALS)}.png"))


async def measure(site: Server, requests: Sequence[Request], hints_from: str, seconds: float) -> None:
    """Each request is repeated by a player of its own, while another asks for a hint twice a second."""
    deadline, statuses, hints = time.monotonic() + seconds, Counter[int](), list[float]()

    async def repeat(request: Request) -> None:
        async with player_at(site, FLOODER) as player:
            while time.monotonic() < deadline:
                statuses[(await request(player)).status_code] += 1

    async with asyncio.TaskGroup() as others, player_at(site, hints_from) as player:
        for request in requests:
            others.create_task(repeat(request))
        games = cycle(["accordion", "five-piles"])
        while not hints or time.monotonic() < deadline:
            hint = await hint_address(player, rules=next(games), deal=str(next(_DEALS)))
            hints.append(await seconds_for(player, "POST", hint))
            await asyncio.sleep(0.5)
    megabytes = psutil.Process(site.process.pid).memory_info().rss >> 20
    print(f"  Their answers by status: {dict(statuses)}; {megabytes} MB resident")
    print(f"  {len(hints)} hints: median {statistics.median(hints):.2f} s, worst {max(hints):.2f} s")


@click.command()
@click.option("--seconds", default=300, help="For the six players. The flood lasts a fifth as long.")
def main(seconds: int) -> None:
    print_conditions()
    with blank_database() as url, settled_server(url, proxies="127.0.0.1") as site:
        print("Six players review, and a seventh at their address asks for hints")
        uvloop.run(measure(site, [review] * 6, FLOODER, seconds))
        print("60 connections from one address, and hints from another")
        uvloop.run(measure(site, [preview, grade, review] * 20, STRANGER, seconds / 5))


if __name__ == "__main__":
    main()
