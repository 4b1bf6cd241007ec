"""Takes typed text apart, a line at a time: its comment, its label, its cards and its other words."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from app.engine.cards import FULL_DECK
from app.engine.errors import Unreadable
from app.engine.reading.spelling import (
    CARD,
    END,
    FENCES,
    FLAGS,
    GAPS,
    PROSE,
    RANK,
    SUIT,
    Word,
    plain,
    words_of,
)
from app.engine.reason import Reason

LONGEST_LINE = 20_000
_MOST_CARDS_IN_A_NOTE = 12

# Text that is ignored: a terminal's colours, the first line of a Markdown block, and a // comment.
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^ *```(?:json|csv|text|txt) *$|^ *// .*")
_COMMENT = re.compile(r"#(?!N/A|NAME\?|[A-Z/0]{3,5}!)")  # A spreadsheet's error is not a comment.
_CARD = re.compile(f"{CARD}(?:{END}|{CARD})", FLAGS)
_SLIP_FOR_A_RANK = re.compile(rf"0?[,;:]?(?:\w+ of )?{SUIT}(?:{END}|{CARD})", FLAGS)
_MOVE = re.compile(rf"(?<!\S){CARD}-{CARD}(?!\S)", FLAGS)
_BLANK = "[ \"'_*.–—-]*+"
EMPTY_CELL = re.compile(rf"([,;|/、]){_BLANK}\1")
_EMPTY_TAB_CELL = re.compile(rf"(?<=\S) *+\t{_BLANK}\t(?=\s*+\S)")
_RANK_THEN_SUIT = re.compile(rf"\b{RANK}\n{SUIT}{END}", FLAGS)

_NUMBER = re.compile(r"\W*+\d{1,20} ?[.):\]]")
# Words up to the first colon that is not in a time. “10:” and “hearts:” are pieces of a card, not names.
_NAME = re.compile(
    rf"(?!\W*{RANK}:|[^:]*(?:club|diamond|heart|spade)s:)(?:[^:]|(?<=\d):(?=\d\d\b))*+:", FLAGS
)
_HEADING = re.compile(
    r"\b(?:deal|deck|game|card|rank|suit|row|hand|layout|puzzle|patience|solitaire|accordion|five pile)s?\b",
    FLAGS,
)
_PART_OF_A_CARD = re.compile(r"\b\d{1,2}(?!st|nd|rd|th|am|pm)[^\W\d]|\w[♠-♧❤]|\b(?:card|row)[ \d]*:", re.I)

_PILE = r"\b(?:(?<!five.)pile|column|tableau|stock|talon|waste|reserve|foundation|founds|(?:free)?cell|fc)s?"
_NOT_A_DEAL = {
    "other_json": r"""(?:^|(?<=[{,\[])) *["'](?!accordion["'])[\w ]+["'] *:""",
    "moves_for_cards": r"(?<=: )(?:winnable in|lost\. The best|unknown, as).*",  # As our solver prints them.
    # Piles as PySolFC and Solvitaire print them: “Talon: 4C”, “: 4C”, “--- Stock ---”.
    "piles_typed": rf"{_PILE}[ \d]{{0,4}}:|^ *: |^--- {_PILE}\b",
}
_FENCE = re.compile(f"[{re.escape(FENCES)}]")
_CARD_IN_BRACKETS = re.compile(r"[(\[][^ ()\[\]]{2,3}[)\]]")


class TypedLine(NamedTuple):
    number: int
    text: str  # Made plain and without its comment. Empty if that leaves only separators.
    doubt: Unreadable | None  # The refusal to give if the deal is short, when a comment may hide a card.


class Parts(NamedTuple):
    front: str  # The text before the first card, or the whole line if it has no card.
    before: list[Word]  # The words of the front.
    cards: list[Word]  # From the first card to the last, with any word between them.
    after: list[Word]


def on_line(number: int, why: Reason | str) -> Unreadable:
    """Makes a refusal that names its line, unless it names one already."""
    is_placed = isinstance(why, Reason) and why.code == "on_line"
    return Unreadable(why if is_placed else Reason("on_line", line=number, why=why))


def read_lines(texts: Iterable[str]) -> Iterator[TypedLine]:
    """Gives the lines that are not blank. A label or a rank that ends a line is joined to the next line."""
    held = TypedLine(0, "", None)
    for line in (_read_line(number, text) for number, text in enumerate(texts, 1) if text):
        if _runs_on(held.text, line.text):
            held = TypedLine(line.number, f"{held.text} {line.text}", held.doubt or line.doubt)
        elif line.text or line.doubt:
            if held.number:
                yield held
            held = line
    if held.number:
        yield held


def _read_line(number: int, typed: str) -> TypedLine:
    if len(typed) > LONGEST_LINE:
        raise on_line(number, Reason("line_too_long", most=LONGEST_LINE))
    typed = plain(_EMPTY_TAB_CELL.sub(" ,, ", typed))  # Plain text has no tabs to show an empty cell.
    text, comment, *_ = [*_COMMENT.split(_WRAPPING.sub("", typed), 2), ""]
    text = re.sub(r"\.{2,}", "…", text)  # Dots stand for cards left out, so they must not pass as separators.
    text = text if text.strip(GAPS) else ""
    slip, start = _slip_for_a_three(comment), comment.partition(" ")[0]
    is_switched_off = not text and _CARD.match(comment)
    if not slip and (is_switched_off or not start):
        return TypedLine(number, text, None)
    # With no space after it, # may be a slip, or begin a label such as #617.
    doubt = on_line(number, Reason("doubtful_comment", text="#" + max(start, slip, key=len)))
    cards = _count_cards(re.sub("[!?]", " ", comment))
    if cards - 2 * len(_MOVE.findall(comment)) > _MOST_CARDS_IN_A_NOTE:
        raise doubt
    return TypedLine(number, text, doubt if slip or cards or _SLIP_FOR_A_RANK.match(comment) else None)


def _slip_for_a_three(comment: str) -> str:
    """Gives the rest of the card, if a 3 in place of the # would make one. The two share a key."""
    mended = "3" + comment
    words = words_of(mended, 2) if _CARD.match(mended) else []  # Two, since “# Club night” is a comment.
    is_slip = words and all(word.spelled for word in words) and _count_cards(mended) > _count_cards(comment)
    return words[0].text[1:] if is_slip else ""


def _count_cards(text: str) -> int:
    return sum(bool(word.spelled) for word in words_of(text))


def _runs_on(above: str, below: str) -> bool:
    above, below = above.rstrip(), below.lstrip(GAPS)
    if above.endswith(tuple(".):]")) and label_end(above) == len(above) and not _count_cards(above):
        return bool(_CARD.match(below))
    seam = f"{above.rstrip(GAPS)[-9:]}\n{below[:9]}"  # No rank or suit has more than 8 letters.
    return len(above) < LONGEST_LINE and bool(_RANK_THEN_SUIT.search(seam))


def label_end(text: str) -> int:
    """Finds where a label such as “2.” or “Row 2:” ends, or gives 0 if the text starts with none."""
    name = _NAME.match(text)
    found = name if name and PROSE.search(name[0]) else _NUMBER.match(text)
    return found.end() if found else 0


def is_heading(text: str) -> bool:
    """Tells whether a line has a word such as “deal”, and nothing that may be a mistyped or missing card."""
    has_a_value = (end := label_end(text)) and text[end:].strip(GAPS)
    return bool(_HEADING.search(text)) and not has_a_value and not _PART_OF_A_CARD.search(text)


def row_parts(text: str, most_words: int) -> Parts:
    """Splits a line at its first card and its last, and refuses one that is plainly not a deal."""
    for code, pattern in _NOT_A_DEAL.items():
        if found := re.search(pattern, text, FLAGS):
            raise Unreadable(Reason(code, text=found[0].strip(GAPS if code == "other_json" else " ")))
    words = words_of(text, most_words)
    cards = [word for word in words if word.spelled]
    if not cards:
        return Parts(text, words, [], [])
    _check_fences(_CARD_IN_BRACKETS.sub(lambda found: " " * len(found[0]), text), cards)
    first, last = words.index(cards[0]), words.index(cards[-1]) + 1
    return Parts(text[: cards[0].start], words[:first], words[first:last], words[last:])


def _check_fences(text: str, cards: list[Word]) -> None:
    """Refuses bars and brackets, except between all the cards or between the equal rows of a whole deck."""
    sizes, fence = [1], ""
    for card, following in pairwise(cards):
        if found := _FENCE.search(text, card.end, following.start):
            sizes.append(0)
            fence = found[0]
        sizes[-1] += 1
    *full, last = sizes
    is_a_deck_in_rows = sum(sizes) == len(FULL_DECK) and len(set(full)) == 1 and last <= full[0] <= 26
    if fence and max(sizes) > 1 and not is_a_deck_in_rows:
        raise Unreadable(Reason("piles_typed", text=fence))
