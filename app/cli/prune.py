"""idle-year prune: removes what visitors left behind without playing."""

from datetime import UTC, datetime, timedelta

import click

from app.cli.databases import site_data
from app.site.account import chores, pruning


@click.command()
@click.option("--days", type=click.IntRange(1, 36500), default=30, help="Spare whatever is newer than this.")
@click.option("--dry-run", is_flag=True, help="Count, and change nothing.")
def command(days: int, dry_run: bool) -> None:
    """Remove untouched games and empty players.

    It never removes a finish, or a game that had a move. It also finishes any deletion or merge that was
    interrupted.
    """
    now = datetime.now(UTC)
    with site_data() as database:
        if unfinished := chores.unfinished(database):
            print(f"Deletions and merges to finish: {len(unfinished)}", flush=True)
        if not dry_run:
            chores.finish_all(database)
        pruned = pruning.prune(database, now - timedelta(days=days), now, dry_run=dry_run)
    print(f"Untouched games: {pruned.games}\nEmpty players: {pruned.players}")
    print("Nothing was changed, since this is a dry run." if dry_run else "They have been removed.")
