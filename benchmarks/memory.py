"""A worker's resident memory over 100,000 moves."""

import click
import psutil
import uvloop

from benchmarks import load
from benchmarks.sites import new_site, print_conditions


@click.command()
@click.option("--moves", "most", default=100_000)
@click.option("--seconds", default=15.0, help="Between readings.")
def main(most: int, seconds: float) -> None:
    print_conditions()
    with new_site() as site:
        worker, moves = psutil.Process(site.process.pid), 0
        while True:
            print(f"{moves:7,} moves  {worker.memory_info().rss / 1e6:5.1f} MB", flush=True)
            if moves >= most:
                return
            tally = uvloop.run(load.play(site.url, connections=32, seconds=seconds))
            if tally.errors:
                raise SystemExit(f"Moves failed: {tally}")
            moves += len(tally.latencies)


if __name__ == "__main__":
    main()
