"""idle-year players: an operator's view of the players, and remedies for a bad name or a cheat."""

from functools import partial

import click

from app.cli.opening import opened
from app.settings import read_settings
from app.store import moderation, players, schema
from app.store.database import Database
from app.store.names import generated_name

_REMEDIES = {
    "reset-name": "Give a player a new generated name.",
    "hide": "Take a player off every board.",
    "unhide": "Put a player back on the boards.",
}


@click.group(invoke_without_command=True)
@click.pass_context
def command(context: click.Context) -> None:
    """List players, reset a name, or hide one from the boards.

    PLAYER is their id, their whole name, or the link of one of their replays.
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
    with opened(read_settings().database_url) as database:
        schema.require_current(database)
        print(_table(database, text, limit))


def _table(database: Database, text: str, limit: int) -> str:
    with database.reading() as records:
        listings = moderation.search(records, text, limit + 1)
    if not listings:
        return "No players found."
    # The name comes last, where neither its width nor its direction can disturb the other columns.
    lines = [f"{'ID':16}  {'JOINED':10}  {'GAMES':>6}  BOARDS  NAME"]
    for listing in listings[:limit]:
        player, boards = listing.player, "hidden" if listing.player.hidden else "shown"
        lines.append(f"{player.id}  {listing.joined_at:%F}  {listing.games:6}  {boards:6}  {player.name}")
    if len(listings) > limit:
        lines.append("There are more: use --limit, or give part of a name.")
    return "\n".join(lines)


def _remedy(action: str, text: str) -> None:
    with opened(read_settings().database_url) as database:
        schema.require_current(database)
        with database.writing() as records:
            player = moderation.identify(records, text.encode(errors="replace").decode())
            if action == "reset-name":
                outcome = f"is now called {players.rename(records, player, generated_name()).name}"
            else:
                hidden = moderation.set_hidden(records, player, action == "hide").hidden
                outcome = "is hidden from the boards" if hidden else "is on the boards"
    print(f"{player.name} ({player.id}) {outcome}.")


for _action, _summary in _REMEDIES.items():
    _player = click.Argument(["text"], metavar="PLAYER")
    command.add_command(
        click.Command(_action, callback=partial(_remedy, _action), params=[_player], help=_summary)
    )
