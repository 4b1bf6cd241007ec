"""idle-year restore: puts a backup in the SQLite database's place."""

from pathlib import Path

import click

from app.cli.confirmation import YES, is_agreed
from app.cli.databases import opened
from app.platform.database.restoring import restore
from app.platform.settings import read_settings


@click.command()
@click.argument("path")
@YES
def command(path: str, yes: bool) -> None:
    """Put a backup in the SQLite database's place.

    PATH is the backup's file. The database that it replaces is kept, in a new folder beside it.
    """
    backup = Path(path).expanduser()

    def ask(players: int, games: int) -> bool:
        contents = f"players: {players:,}, games: {games:,}"
        return yes or is_agreed(f"Put {backup} ({contents}) in the place of {database.place}?")

    with opened(read_settings().database_url) as database:
        folder = restore(database, backup, ask)
    print(f"Restored {backup} to {database.place}")
    if folder:
        print(f"What was there is now in {folder}")
