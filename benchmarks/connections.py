"""256 connections, on one worker and on two. Fails on any error, and on any request left unanswered."""

import uvloop

from benchmarks import load
from benchmarks.sites import new_site, print_conditions

CONNECTIONS = 256


async def main() -> None:
    print_conditions()
    for workers in (1, 2):
        with new_site(workers) as site:
            print(f"{workers=}", tally := await load.play(site.url, CONNECTIONS, seconds=20))
        if tally.errors:
            raise SystemExit(1)


if __name__ == "__main__":
    uvloop.run(main())
