"""The idle-year command."""

import argparse
import os
import sys
from collections.abc import Sequence

from app.cli import solve
from app.rules.errors import Refusal


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="idle-year")
    commands = parser.add_subparsers(required=True)
    command = commands.add_parser("solve", help="solve one deal or many")
    solve.add_arguments(command)
    command.set_defaults(run=solve.run)
    args = parser.parse_args(arguments)
    try:
        return int(args.run(args))
    except Refusal as refusal:
        print(f"idle-year: {refusal}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
