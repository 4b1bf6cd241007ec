"""idle-year prune: removes what visitors left behind without playing."""

from datetime import UTC, datetime, timedelta

import click

from app.cli.databases import site_data
from app.features.races import store as races
from app.site.account import chores, pruning


@click.command()
@click.option("--days", type=click.IntRange(1, 36500), default=30, help="Spare whatever is newer than this.")
@click.option("--dry-run", is_flag=True, help="Count, and change nothing.")
def command(days: int, dry_run: bool) -> None:
    """Remove untouched games, empty players and races that never started.

    It never removes a finish, or a game that had a move. It also finishes any deletion or merge that was
    interrupted.
    """
    now = datetime.now(UTC)
    before = now - timedelta(days=days)
    with site_data() as database:
        if unfinished := chores.unfinished(database):
            print(f"Deletions and merges to finish: {len(unfinished)}", flush=True)
        if not dry_run:
            chores.finish_all(database)
        abandoned = races.prune(database, before, dry_run=dry_run)
        pruned = pruning.prune(database, before, now, dry_run=dry_run)
    if abandoned:
        print(f"Races that never started: {abandoned}")
    print(f"Untouched games: {pruned.games}\nEmpty players: {pruned.players}")
    print("Nothing was changed, since this is a dry run." if dry_run else "They have been removed.")
