"""Reads deals from a file, however it was saved."""

import json
import os

import click

from app.game import Deal
from app.rules.cards import FULL_DECK
from app.rules.errors import Unreadable
from app.rules.notation import count_cards, has_content, read_cards
from app.rules.reason import Reason
from app.rules.rule_sets import RuleSet
from app.web.words import WRITTEN

_LARGEST_FILE = 64 * 2**20


def read_deals(rules: RuleSet, path: str) -> list[Deal]:
    """One deal in any layout, or one deal a line."""
    contents = _contents(path)
    # What is not Unicode, such as Windows-1252's curly quotes and no-break space, only parts the cards.
    text = contents.decode(json.detect_encoding(contents), "replace").replace(
        "\N{REPLACEMENT CHARACTER}", " "
    )
    lines = {number: line for number, line in enumerate(text.splitlines(), 1) if has_content(line)}
    counts = [count_cards(line) for line in lines.values()]
    # Loose on purpose: a list with a slip in it is still a list, and the slip is named by its line.
    if sum(count > 0.75 * len(FULL_DECK) for count in counts) < 2:
        return [Deal.typed(rules, text)]
    return [_deal_on_line(rules, number, line) for number, line in lines.items()]


def _deal_on_line(rules: RuleSet, number: int, line: str) -> Deal:
    try:
        deck = read_cards(line)
        if missing := [card for card in rules.family.deck if card not in deck]:
            raise Unreadable(
                Reason("cards_missing", title="Each deal in a list", given=len(deck), missing=missing)
            )
    except Unreadable as error:
        raise Unreadable(f"Line {number}: {WRITTEN.explain(error)}") from None
    return Deal(rules, deck)


def _contents(path: str) -> bytes:
    try:
        with click.open_file(os.path.expanduser(path), "rb") as file:  # noqa: PTH111 (Path makes "./-" into "-")
            contents: bytes = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise Unreadable(f"Cannot read {path}: {error.strerror}.") from None
    if len(contents) > _LARGEST_FILE:
        raise Unreadable(f"A file of deals may hold at most {_LARGEST_FILE // 2**20} MB. Split it up.")
    return contents
