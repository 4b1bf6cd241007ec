"""Reads deals from a file, however it was saved."""

import codecs
import sys
from pathlib import Path

from app.game import Deal
from app.rules.cards import FULL_DECK, missing_from
from app.rules.errors import Unreadable
from app.rules.notation import count_cards, has_content, read_cards
from app.rules.rule_sets import RuleSet

STANDARD_INPUT = "-"
_LARGEST_FILE = 64 * 2**20


def read_deals(rules: RuleSet, path: str) -> list[Deal]:
    """One deal in any layout, or one deal a line."""
    text = _decoded(_contents(path))
    lines = {number: line for number, line in enumerate(text.splitlines(), 1) if has_content(line)}
    counts = [count_cards(line) for line in lines.values()]
    # Loose on purpose: a list with a slip in it is still a list, and the slip is named by its line.
    if sum(count > 0.75 * len(FULL_DECK) for count in counts) < 2:
        return [Deal.typed(rules, text)]
    return [_deal_on_line(rules, number, line) for number, line in lines.items()]


def _deal_on_line(rules: RuleSet, number: int, line: str) -> Deal:
    try:
        deck = read_cards(line)
        if missing := missing_from(deck):
            raise Unreadable(
                f"Each deal in a list needs all 52 cards, but this one ends after card {len(deck)}. "
                f"Missing: {', '.join(missing[:8])}{' and more' if len(missing) > 8 else ''}."
            )
    except Unreadable as error:
        raise Unreadable(f"Line {number}: {error}") from None
    return Deal(rules, deck)


def _contents(path: str) -> bytes:
    try:
        if path == STANDARD_INPUT:
            contents = sys.stdin.buffer.read(_LARGEST_FILE + 1)
        else:
            with Path(path).expanduser().open("rb") as file:
                contents = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from None
    if len(contents) > _LARGEST_FILE:
        raise Unreadable(f"A file of deals may hold at most {_LARGEST_FILE // 2**20} MB. Split it up.")
    return contents


def _decoded(contents: bytes) -> str:
    try:
        return contents.decode(_encoding_of(contents))
    except UnicodeDecodeError:
        # Windows' own encoding, in which a no-break space or a curly quote is not valid UTF-8.
        return contents.decode("cp1252", errors="replace")


def _encoding_of(contents: bytes) -> str:
    if contents.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if contents.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if b"\0" in contents:  # UTF-16 with no mark: the zero is the high half of a plain letter.
        return "utf-16-be" if contents[::2].count(0) > contents[1::2].count(0) else "utf-16-le"
    return "utf-8"
