"""One address asks for 24 hard hints at once. How do other players' hints, a daily and moves fare?

Rate limits are off, so the flood is never refused, and only the taking of turns protects the others.
"""

import asyncio
import statistics
import time
from collections import Counter
from datetime import UTC, datetime
from itertools import count, islice, permutations

import click
import httpx
import psutil
import uvloop

from benchmarks import load
from benchmarks.sites import blank_database, print_conditions, settled_server
from tests.servers import Server

# Found by Filip Jander (github.com/fileep/accordion-solitaire). To prove it lost outlasts a hint's budget.
HARD = (
    "JD 2H KS 9S JS 8S QH 7C 6D 5C 9H 4H 8H AC 2D QS 5D 7S 4C 7H QC AD 8D 9C 2S 3H "
    "TS 5H QD JH 4D 6H KC 5S KD 4S 3C 8C AH 7D AS 6S TC KH 9D TH 3S TD 2C JC 6C 3D"
)
AS_HARD = [HARD.translate(str.maketrans("CDHS", "".join(suits))) for suits in permutations("CDHS")]
FLOODER, STRANGER = "192.0.2.1", "192.0.2.2"  # Only claimed: all traffic is on loopback.
_DEALS = count(1)  # None twice, since answers are kept.


def player_at(site: Server, address: str) -> httpx.AsyncClient:
    headers = {"X-Forwarded-For": address}
    return httpx.AsyncClient(base_url=f"{site.url}/api/v1", headers=headers, timeout=120, trust_env=False)


async def hint_address(player: httpx.AsyncClient, **deal: str) -> str:
    answer = await player.post("/games", json=deal)
    return f"/games/{answer.raise_for_status().json()['id']}/hint"


async def seconds_for(player: httpx.AsyncClient, method: str, address: str) -> float:
    started = time.perf_counter()
    (await player.request(method, address)).raise_for_status()
    return time.perf_counter() - started


async def time_hints(site: Server, address: str, deals: int) -> str:
    times = []
    async with player_at(site, address) as player:
        for deal in islice(_DEALS, deals):
            for rules in ("accordion", "five-piles"):
                hint = await hint_address(player, rules=rules, deal=str(deal))
                times.append(await seconds_for(player, "POST", hint))
    return f"{len(times)} hints: median {statistics.median(times):.2f} s, worst {max(times):.2f} s"


async def time_moves(site: Server, seconds: float) -> list[load.Tally]:
    return [await load.play(site.url, connections, seconds) for connections in (1, 32)]


async def flood_and_measure(site: Server, seconds: float, deals: int) -> None:
    await load.play(site.url, connections=32, seconds=seconds / 5)
    calm = await time_moves(site, seconds)
    print("With no flood     ", await time_hints(site, STRANGER, deals))
    worker = psutil.Process(site.process.pid)
    async with player_at(site, FLOODER) as flooder, player_at(site, STRANGER) as stranger:
        hints = [await hint_address(flooder, rules="accordion", cards=cards) for cards in AS_HARD]
        askers = [asyncio.create_task(flooder.post(hint)) for hint in hints]
        await asyncio.sleep(0.2)
        print("Another address   ", await time_hints(site, STRANGER, deals))
        print("The same address  ", await time_hints(site, FLOODER, deals))
        today = f"/daily/five-piles?date={datetime.now(UTC):%F}"
        print(f"Today's new daily  {await seconds_for(stranger, 'GET', today):.2f} s")
        flooded = await time_moves(site, seconds)
        statuses = Counter(asker.result().status_code if asker.done() else "waiting" for asker in askers)
        print(
            f"The flood's answers by status: {dict(statuses)}; {worker.memory_info().rss >> 20} MB resident"
        )
        for asker in askers:
            asker.cancel()
    await asyncio.sleep(1)
    worker.cpu_percent()
    await asyncio.sleep(1)
    print(f"A second after the flood hangs up, the worker uses {worker.cpu_percent():.0f}% of a core")
    for connections, before, during in zip((1, 32), calm, flooded, strict=True):
        print(f"\nMoves, {connections=}\n  no flood {before}\n  flood    {during}")
        print(f"  p99 is {during.percentile_ms(99) / before.percentile_ms(99):.1f} x that with no flood")


@click.command()
@click.option("--seconds", default=10.0, help="Of each spell of moves.")
@click.option("--deals", default=10, help="Of each game, for each player's hints.")
def main(seconds: float, deals: int) -> None:
    print_conditions()
    load.repertoire()
    with blank_database() as url, settled_server(url, proxies="127.0.0.1") as site:
        uvloop.run(flood_and_measure(site, seconds, deals))


if __name__ == "__main__":
    main()
