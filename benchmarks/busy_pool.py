"""Moves while more hints are asked for than the search pool can hold, beside moves with an idle pool."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import count

import uvloop

from app.web.searches import MOST_WAITING
from benchmarks import load
from benchmarks.load import Browser
from benchmarks.sites import new_site, print_conditions

ASKERS = MOST_WAITING + 4
SECONDS = 10


async def keep_asking(url: str, deals: Iterator[int], statuses: Counter[int]) -> None:
    with closing(await Browser.connect(url)) as browser:
        for deal in deals:
            # This variant has the longest searches.
            answer = await browser.post(f"/play/five-piles-gaps/{deal}/hint", "agreed=yes")
            statuses[answer.status] += 1
            if answer.status == 503:
                await asyncio.sleep(0.5)


async def compare(url: str, connections: int) -> None:
    await load.play(url, connections, seconds=2)
    print(f"{connections=}")
    print("  idle pool", idle := await load.play(url, connections, SECONDS))
    deals, statuses = count(1), Counter[int]()
    askers = [asyncio.create_task(keep_asking(url, deals, statuses)) for _ in range(ASKERS)]
    print("  full pool", full := await load.play(url, connections, SECONDS))
    for asker in askers:
        asker.cancel()
    if not statuses[503]:
        raise SystemExit("No hint was turned away, so the pool was never full.")
    ratio = full.percentile_ms(99) / idle.percentile_ms(99)
    print(f"  p99 is {ratio:.1f} x the idle pool's; hints by status: {dict(statuses)}")


async def main() -> None:
    print_conditions()
    for connections in (1, 32):
        with new_site() as site:
            await compare(site.url, connections)


if __name__ == "__main__":
    uvloop.run(main())
