"""Refuses cards whose layout shows that they are not the deal: moves, rows out of order, or a gap."""

import re
from collections.abc import Iterator
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

from app.engine.errors import Unreadable
from app.engine.reading.lines import EMPTY_CELL, on_line
from app.engine.reading.spelling import FLAGS, GAPS, Word
from app.engine.reason import Reason

_JOINS_A_MOVE = re.compile(r"[-‐–—>→+]|\b(?:on|onto|to|with)\b|$", FLAGS)  # The $ stands for no join.
_WAYS_TO_COUNT = [
    {name: number for number, name in enumerate(names.split(), 1)}
    for names in (
        "",  # Digits alone. They count in each of the other ways too.
        "one two three four five six seven eight nine ten",
        "first second third fourth fifth sixth seventh eighth ninth tenth",
        "i ii iii iv v vi vii viii ix x",
        " ".join(ascii_lowercase),
    )
]
# Times, dates, figures such as 6.1E+11 and deal numbers count no rows, so they are matched but not captured.
_NUMBER_OR_WORD = re.compile(
    r"\d\d?(?::\d\d)+|\d{1,4}(?:[-/.]\d{1,4}){2}|\d[.,]?\d{0,20}e\+\d+|(?:deal|deck|game)\W*\d+"
    r"|(\d{1,20}|[^\W\d_]+(?:['’-][^\W\d_]+)*)"
)


class Row(NamedTuple):
    line: int
    text: str
    front: str  # The text before the first card.
    cards: list[Word]


class _Label(NamedTuple):
    line: int
    text: str
    numbers: tuple[int, ...]


def check_layout(rows: list[Row], is_whole: bool) -> None:
    if not is_whole:
        _refuse_empty_cells(rows)
    # With nothing around it, 9H-TS is two cards, just as 9H-TS-QD is three.
    is_lone_pair = len(rows) == 1 and len(rows[0].cards) == 2 and not rows[0].front.strip(GAPS)
    if not is_lone_pair and (refusal := taken_for_moves(rows)):
        raise refusal
    labels = _row_numbers(rows)
    for above, label in pairwise(labels):
        if label.numbers <= above.numbers:
            raise on_line(label.line, Reason("rows_out_of_order", text=label.text, above=above.text))
    if not is_whole:
        _refuse_missing_rows(labels)


def taken_for_moves(rows: list[Row]) -> Unreadable | None:
    """Gives a refusal if most cards are joined in pairs. A king may move alone, so kings are not counted."""
    moves = [(row.line, move) for row in rows for move in _moves(row)]
    cards = sum(word.spelled.card[0] != "K" for row in rows for word in row.cards if word.spelled)
    if 2 * len(moves) <= cards / 2:
        return None
    line, move = moves[0]
    return on_line(line, Reason("moves_for_cards", text=move))


def _moves(row: Row) -> Iterator[str]:
    """Finds the pairs that are joined as in a move. A longer chain, such as 9H-TS-QD, has none."""
    pairs = list(pairwise(row.cards))
    joins = ["", *(_JOINS_A_MOVE.findall(row.text, one.end, other.start)[0] for one, other in pairs), ""]
    for place, (one, other) in enumerate(pairs, 1):
        if joins[place] not in ("", joins[place - 1], joins[place + 1]):
            yield row.text[one.start : other.end]


def _row_numbers(rows: list[Row]) -> list[_Label]:
    """Finds the text that numbers the rows, before their cards or else after them."""
    fronts = _numbered({row.line: row.front.strip() for row in rows})
    if len({label.numbers for label in fronts}) > 1:
        return fronts
    # One number throughout is a name, as in “Puzzle 5:” or a lone “617.”. But “7.” may be a slip for “7H”.
    is_bare = any(label.text.strip(GAPS).isdecimal() for label in fronts)
    if is_bare and (fronts[1:] or fronts[0].numbers[0] <= 13):
        return fronts
    # A figure after the cards may be anything, such as a score, unless the figures count the rows exactly.
    ends = _numbered({row.line: row.text[row.cards[-1].end :].strip(GAPS) for row in rows})
    return ends if sorted(label.numbers[0] for label in ends) == list(range(1, len(rows) + 1)) else []


def _numbered(texts: dict[int, str]) -> list[_Label]:
    """Keeps the texts, by line, that have numbers, in the way of counting that tells most of them apart."""
    words = {line: _NUMBER_OR_WORD.findall(text.lower()) for line, text in texts.items() if text}
    readings = []
    for way in _WAYS_TO_COUNT:
        labels = (_Label(line, texts[line], _numbers(words[line], way)) for line in words)
        readings.append([label for label in labels if label.numbers])
    return max(readings, key=lambda labels: len({label.numbers for label in labels}))


def _numbers(words: list[str], way: dict[str, int]) -> tuple[int, ...]:
    return tuple(way.get(word) or int(word) for word in words if word in way or word.isdecimal())


def _refuse_missing_rows(labels: list[_Label]) -> None:
    columns = list(zip(*(label.numbers for label in labels), strict=False))
    changing = [column for column in columns if len(set(column)) > 1]  # Not the 4 of “Row 1 of 4”.
    for column in changing or columns:
        for label, (before, number) in zip(labels, pairwise([0, *column]), strict=True):
            if number > before + 1:
                raise on_line(label.line, Reason("row_missing", number=before + 1, text=label.text))


def _refuse_empty_cells(rows: list[Row]) -> None:
    for line, text, _, cards in rows:
        if empty := EMPTY_CELL.search(text, cards[0].start, cards[-1].end):
            *_, last = (card for card in cards if card.start < empty.start())
            raise on_line(line, Reason("empty_cell", after=last.text))
