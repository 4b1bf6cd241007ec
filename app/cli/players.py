"""idle-year players: an operator's view of the players, and remedies for a bad name or a cheat."""

import argparse

from app.cli.numbers import whole_number
from app.cli.opening import opened
from app.settings import read_settings
from app.store import moderation, players, schema
from app.store.database import Database
from app.store.names import generated_name

_REMEDIES = {
    "reset-name": "give a player a new generated name",
    "hide": "take a player off every board",
    "unhide": "put a player back on the boards",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.set_defaults(action="list", text="", limit=50)
    actions = parser.add_subparsers(title="actions", metavar="ACTION")
    listing = actions.add_parser("list", help="list players, the newest first (the default)")
    listing.add_argument("text", metavar="TEXT", nargs="?", default="", help="only names that hold this")
    listing.add_argument("--limit", type=whole_number(1, 10**9), default=50, help="(default: %(default)s)")
    for action, summary in _REMEDIES.items():
        remedy = actions.add_parser(action, help=summary)
        remedy.add_argument("player", metavar="PLAYER", help="their id, whole name, or a replay's link")
        remedy.set_defaults(action=action)


def run(args: argparse.Namespace) -> int:
    with opened(read_settings().database_url) as database:
        schema.require_current(database)
        if args.action == "list":
            print(_table(database, args.text, args.limit))
        else:
            print(_remedy(database, args.action, args.player))
    return 0


def _table(database: Database, text: str, limit: int) -> str:
    with database.reading() as connection:
        listings = moderation.search(connection, text, limit + 1)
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


def _remedy(database: Database, action: str, text: str) -> str:
    with database.writing() as connection:
        player = moderation.identify(connection, text.encode(errors="replace").decode())
        if action == "reset-name":
            outcome = f"is now called {players.rename(connection, player, generated_name()).name}"
        else:
            hidden = moderation.set_hidden(connection, player, action == "hide").hidden
            outcome = "is hidden from the boards" if hidden else "is on the boards"
    return f"{player.name} ({player.id}) {outcome}."
