"""What a move costs the server in other languages, beside English."""

import argparse
import statistics

import psutil
import uvloop

from app.platform.web.languages import LANGUAGES
from benchmarks import load
from benchmarks.sites import new_site, print_conditions
from benchmarks.throughput import CONNECTIONS


async def measure(tags: list[str], rounds: int, seconds: float) -> None:
    print_conditions()
    with new_site() as site:
        server = psutil.Process(site.process.pid)

        async def cost(tag: str) -> float:
            before = sum(server.cpu_times()[:2])
            moves = await load.play(site.url, CONNECTIONS, seconds, tag)
            return (sum(server.cpu_times()[:2]) - before) / len(moves.latencies)

        for tag in tags:
            await cost("en"), await cost(tag)  # These fill the caches.
            ratios = [await cost(tag) / await cost("en") for _ in range(rounds)]
            print(f"{tag:8} {statistics.median(ratios):.2f} of English's processor time", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tags", nargs="*", default=list(LANGUAGES)[1:])
    parser.add_argument("--rounds", type=int, default=21, help="of which the median is given")
    parser.add_argument("--seconds", type=float, default=0.8)
    arguments = parser.parse_args()
    uvloop.run(measure(arguments.tags, arguments.rounds, arguments.seconds))


if __name__ == "__main__":
    main()
