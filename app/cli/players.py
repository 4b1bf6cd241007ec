"""idle-year players: an operator's view of the players, and remedies for a bad name or a cheat."""

from datetime import UTC, datetime

import click

from app.cli.confirmation import YES, is_agreed
from app.cli.databases import site_data
from app.engine.errors import Refusal
from app.play.players import store as players
from app.play.players.names import generated_name
from app.play.players.store import Player
from app.site.account import chores, erasing, moderation

_PLAYER = click.argument("text", metavar="PLAYER")


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List players, reset a name, hide one from the boards, or delete one.

    PLAYER is their id, their whole name, or the link of one of their replays or shared deals.
    """
    if context.invoked_subcommand is None:
        context.invoke(list_players)


@command.command("list")
@click.argument("text", default="")
@click.option("--limit", type=click.IntRange(1, 10**9), default=50)
def list_players(text: str, limit: int) -> None:
    """List players, the newest first (the default).

    With TEXT, only those whose name holds it.
    """
    with site_data() as database, database.reading() as records:
        found = moderation.search(records, text, limit + 1)
    # The name comes last, where neither its width nor its direction can disturb the other columns.
    print(f"{'ID':16}  {'JOINED':10}  {'GAMES':>6}  BOARDS  NAME" if found else "No players found.")
    for row, games in found[:limit]:
        boards = "hidden" if row.hidden else "shown"
        print(f"{row.id}  {row.created_at:%F}  {games:6}  {boards:6}  {row.name}")
    if len(found) > limit:
        print("There are more: use --limit, or give part of a name.")


@command.command("reset-name")
@_PLAYER
def reset_name(text: str) -> None:
    """Give a player a new generated name."""
    with site_data() as database, database.writing() as records:
        player = moderation.identify(records, text)
        renamed = players.rename(records, player, generated_name(), is_own=False)
    print(f"{_label(player)} is now called {renamed.name}.")


@command.command()
@_PLAYER
def hide(text: str) -> None:
    """Take a player off every board."""
    with site_data() as database, database.writing() as records:
        player = moderation.set_hidden(records, moderation.identify(records, text), True)
    print(f"{_label(player)} is hidden from the boards.")


@command.command()
@_PLAYER
def unhide(text: str) -> None:
    """Put a player back on the boards."""
    with site_data() as database, database.writing() as records:
        player = moderation.set_hidden(records, moderation.identify(records, text), False)
    print(f"{_label(player)} is on the boards.")


@command.command()
@_PLAYER
@YES
def delete(text: str, yes: bool) -> None:
    """Delete a player and all that is theirs, for good."""
    with site_data() as database:
        with database.reading() as records:
            player = moderation.identify(records, text)
        if not (yes or is_agreed(f"Delete {_label(player)} and all of their games, for good?")):
            raise Refusal("Nothing was deleted. Answer y, or give --yes.")
        with database.writing() as records:
            erasing.begin(records, moderation.identify(records, player.id), datetime.now(UTC))
        chores.finish(database, player.id)
    print(f"{_label(player)} is deleted.")


def _label(player: Player) -> str:
    return f"{player.name} ({player.id})"
