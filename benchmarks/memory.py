"""A worker's resident memory over 100,000 moves."""

import psutil
import uvloop

from benchmarks import load
from benchmarks.sites import new_site, print_conditions

MOVES = 100_000


async def main() -> None:
    print_conditions()
    with new_site() as site:
        worker, moves = psutil.Process(site.process.pid), 0
        while True:
            print(f"{moves:7,} moves  {worker.memory_info().rss / 1e6:5.1f} MB", flush=True)
            if moves >= MOVES:
                return
            tally = await load.play(site.url, connections=32, seconds=15)
            if tally.errors:
                raise SystemExit(f"Moves failed: {tally}")
            moves += len(tally.latencies)


if __name__ == "__main__":
    uvloop.run(main())
