"""Reads deals from a file, however it was saved."""

import io
import json
import os
from collections.abc import Iterator

import click

from app.game import Deal
from app.rules.decks import LONGEST_LINE, read_decks
from app.rules.errors import Unreadable
from app.rules.reason import Reason
from app.rules.rule_sets import RuleSet

_LARGEST_FILE = 64 * 2**20
# Bytes that are not UTF-8 come through escaped. Those that Windows-1252 has for quotes, dashes and the
# no-break space part cards. Any other stays in its word, to be named if the word matters.
_WINDOWS_MARKS = {0xDC00 + byte: " " for byte in b"\x84\x91\x92\x93\x94\x95\x96\x97\xa0\xab\xbb"}


def read_deals(rules: RuleSet, path: str) -> list[Deal]:
    """One deal in any layout, or a list of whole decks."""
    try:
        decks = read_decks(_lines(_contents(path)), rules.family.deck)
        return [Deal(rules, rules.check_deck(deck)) for deck in decks]
    except UnicodeError:
        raise Unreadable(Reason("not_text", path=path)) from None


def _lines(contents: bytes) -> Iterator[str]:
    """A line that is too long is never decoded whole."""
    text = io.TextIOWrapper(io.BytesIO(contents), json.detect_encoding(contents), "surrogateescape")
    while line := text.readline(LONGEST_LINE + 1):
        if "\0" in line:
            raise UnicodeError
        if len(line) > LONGEST_LINE and not line.endswith("\n"):
            yield line  # To be refused. Split at its form feeds it might pass, cut in the middle of a card.
        yield from (line if line.isascii() else line.translate(_WINDOWS_MARKS)).splitlines()


def _contents(path: str) -> bytes:
    try:
        with click.open_file(os.path.expanduser(path), "rb") as file:  # noqa: PTH111 (Path makes "./-" into "-")
            contents: bytes = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from None
    if len(contents) > _LARGEST_FILE:
        raise Unreadable(f"A file of deals may hold at most {_LARGEST_FILE // 2**20} MB. Split it up.")
    return contents
