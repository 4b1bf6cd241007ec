"""The idle-year command. Each sub-command is a module with `add_arguments(parser)` and `run(args)`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from app.rules.errors import Refusal

_COMMANDS = {
    "serve": "serve the site (the default)",
    "solve": "solve one deal or many",
    "backup": "copy the SQLite database to a new file, even while the site runs",
    "players": "list players, reset a name, or hide a player from the boards",
    "copy-to": "copy the site's data into an empty database, such as PostgreSQL",
}


def main(arguments: Sequence[str] | None = None) -> int:
    args = _parse(list(sys.argv[1:] if arguments is None else arguments))
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has every script.
    try:
        status = int(args.run(args))
        sys.stdout.flush()
        return status
    except Refusal as refusal:
        print(f"idle-year: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141


def _parse(arguments: list[str]) -> argparse.Namespace:
    if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
        arguments = ["serve", *arguments]
    parser = argparse.ArgumentParser(prog="idle-year", description="Accordion and Five Piles in the browser.")
    commands = parser.add_subparsers(required=True, title="commands", metavar="COMMAND")
    for name, summary in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary[0].upper()}{summary[1:]}.")
        # Only the chosen one is imported: the web stack and the solver each take a while to load.
        if name == arguments[0]:
            module = import_module(f"app.cli.{name.replace('-', '_')}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    return parser.parse_args(arguments)
