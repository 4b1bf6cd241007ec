"""idle-year copy-to: moves a site to another database."""

import argparse

from app.cli.opening import opened
from app.settings import read_settings
from app.store.copies import copy_all


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("url", metavar="URL", help="the new database: postgresql://user:password@host/name")


def run(args: argparse.Namespace) -> int:
    with opened(read_settings().database_url) as source, opened(args.url) as target:
        counts = copy_all(source, target)
    copied = ", ".join(f"{table}: {counts[table]:,}" for table in ("players", "games", "finishes"))
    print(f"Copied {source.place} to {target.place} ({copied}).")
    print("To serve the copy, set IDLE_YEAR_DATABASE_URL to its URL.")
    return 0
