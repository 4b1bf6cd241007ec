"""idle-year copy-to: moves a site to another database."""

import click

from app.cli.databases import opened
from app.platform.database.copies import copy_all
from app.platform.settings import read_settings
from app.site.features import SCHEMA


@click.command()
@click.argument("url")
def command(url: str) -> None:
    """Copy the site's data into an empty database.

    URL is the new one, such as postgresql://user:password@host/name.
    """
    with opened(read_settings().database_url) as source, opened(url) as target:
        counts = copy_all(source, target, SCHEMA)
    copied = ", ".join(f"{table}: {counts[table]:,}" for table in ("players", "games", "finishes"))
    print(f"Copied {source.place} to {target.place} ({copied}).")
    print("To serve the copy, set IDLE_YEAR_DATABASE_URL to its URL.")
