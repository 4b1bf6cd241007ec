"""Reads deals from a file, however it was saved."""

import io
import os
from collections.abc import Iterator

import chardet
import click

from app.engine.errors import Unreadable
from app.engine.game import Deal
from app.engine.reading.decks import read_decks
from app.engine.reading.lines import LONGEST_LINE
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet

_LARGEST_FILE = 64 * 2**20
_ENCODINGS = "utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 utf-32-le utf-32-be cp1252".split()  # noqa: SIM905


def read_deals(rules: RuleSet, path: str) -> list[Deal]:
    """Reads one deal in any layout, or a list of whole decks."""
    return [Deal(rules, rules.check_deck(deck)) for deck in read_decks(_lines(path), rules.family.deck)]


def _lines(path: str) -> Iterator[str]:
    """Gives the file's lines, and only the start of one that is too long."""
    contents = _contents(path)
    encoding = chardet.detect(contents, include_encodings=_ENCODINGS, max_bytes=_LARGEST_FILE)["encoding"]
    text = io.TextIOWrapper(io.BytesIO(contents), encoding, "replace")
    while line := text.readline(LONGEST_LINE + 1):
        if "\0" in line:
            raise Unreadable(Reason("not_text", path=path))
        if len(line) > LONGEST_LINE and not line.endswith("\n"):
            yield line  # Whole, so that it is refused. Split at form feeds, its pieces would be short enough.
        yield from line.splitlines()


def _contents(path: str) -> bytes:
    try:
        with click.open_file(os.path.expanduser(path), "rb") as file:  # noqa: PTH111 (Path makes "./-" into "-")
            contents: bytes = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from None
    if len(contents) > _LARGEST_FILE:
        raise Unreadable(f"A file of deals may hold at most {_LARGEST_FILE // 2**20} MB. Split it up.")
    return contents
