"""The idle-year command. Each sub-command is the `command` of a module here."""

import atexit
import gc
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

import click

from app.engine.errors import Refusal
from app.platform.web.words import written

_COMMANDS = ["serve", "solve", "backup", "restore", "players", "prune", "copy-to"]
_HELP = ["-h", "--help"]


class _LazyGroup(click.Group):
    """Imports only the chosen command: the web stack and the solver each take a while to load."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return (
            import_module(f"app.cli.{cmd_name.replace('-', '_')}").command if cmd_name in _COMMANDS else None
        )


@click.group(cls=_LazyGroup, context_settings={"help_option_names": _HELP, "show_default": True})
@click.version_option(package_name="idle-year", message="%(prog)s %(version)s")
def _idle_year() -> None:
    """Accordion and Five Piles in the browser."""
    if any(name.upper().startswith("IDLE_YEAR_") for name in os.environ):
        # Imported only now, since it is slow to load and `solve` has no settings.
        from app.platform.settings import refuse_unknown_variables

        refuse_unknown_variables()


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs a command, and gives its exit status. Click's `main` gives 1 for Ctrl-C and a broken pipe."""
    atexit.register(gc.freeze)  # Skips the last garbage collection, which adds a fifth to a command's time.
    words = list(sys.argv[1:] if arguments is None else arguments)
    if not words or (words[0].startswith("-") and words[0] not in (*_HELP, "--version")):
        words.insert(0, "serve")
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # Not every terminal has every script.
    try:
        with _idle_year.make_context("idle-year", words) as context:
            _idle_year.invoke(context)
        sys.stdout.flush()
        return 0
    except click.exceptions.Exit as stop:
        return stop.exit_code
    except click.UsageError as error:
        error.show()
        return 2
    except Refusal as refusal:
        print(f"idle-year: {written().explain(refusal)}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
