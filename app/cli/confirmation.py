"""Asks before a command does something drastic."""

import click

YES = click.option("--yes", is_flag=True, help="Do not ask first.")


def is_agreed(question: str) -> bool:
    try:
        return click.confirm(question)
    except click.Abort:
        return False
