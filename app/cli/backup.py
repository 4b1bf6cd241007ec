"""idle-year backup: a consistent copy of the SQLite database."""

from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

import click

from app.cli.databases import opened
from app.platform.database.copies import back_up
from app.platform.database.location import BadDatabase
from app.platform.database.sqlite_files import make_private
from app.platform.settings import read_settings


@click.command()
@click.argument("path")
def command(path: str) -> None:
    """Copy the SQLite database, even while the site runs.

    PATH is a new file, or a folder in which to put a dated one.
    """
    destination = Path(path).expanduser()
    if path.endswith("/") or destination.is_dir():
        destination /= f"idle-year-{datetime.now(UTC):%Y-%m-%d-%H%M%S}.db"
    with opened(read_settings().database_url) as database:
        back_up(database, destination)
    for earlier in destination.parent.glob("idle-year-????-??-??-??????.db"):
        with suppress(BadDatabase):  # We cannot change another user's backup.
            make_private(earlier)
    print(f"Copied {database.place} to {destination}")
