"""idle-year backup: a consistent copy of the SQLite database."""

import argparse
from datetime import UTC, datetime
from pathlib import Path

from app.cli.opening import opened
from app.settings import read_settings
from app.store.copies import back_up


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("path", metavar="PATH", help="a new file, or a folder in which to put a dated one")


def run(args: argparse.Namespace) -> int:
    destination = Path(args.path).expanduser()
    if args.path.endswith("/") or destination.is_dir():
        destination /= f"idle-year-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    with opened(read_settings().database_url) as database:
        back_up(database, destination)
    print(f"Copied {database.place} to {destination}")
    return 0
