"""256 connections, on one worker and on two. Fails on any error, and on any request left unanswered."""

import click
import uvloop

from benchmarks import load
from benchmarks.sites import new_site, print_conditions

CONNECTIONS = 256


@click.command()
@click.option("--seconds", default=20.0)
def main(seconds: float) -> None:
    print_conditions()
    for workers in (1, 2):
        with new_site(workers) as site:
            print(f"{workers=}", tally := uvloop.run(load.play(site.url, CONNECTIONS, seconds)))
        if tally.errors:
            raise SystemExit(1)


if __name__ == "__main__":
    main()
