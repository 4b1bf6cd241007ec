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

# A terminal's colours, the top of a Markdown block, and a line of comment in a program.
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^ *```(?:json|csv|text|txt) *$|^ *// .*")
_COMMENT = re.compile(r"#(?!N/A|NAME\?|[A-Z/0]{3,5}!)")  # A spreadsheet's error is a word.
_CARD = re.compile(f"{CARD}(?:{END}|{CARD})", FLAGS)
_SLIP_FOR_A_RANK = re.compile(rf"0?[,;:]?(?:\w+ of )?{SUIT}(?:{END}|{CARD})", FLAGS)
_MOVE = re.compile(rf"(?<!\S){CARD}-{CARD}(?!\S)", FLAGS)
_JOINED = rf"{CARD}(?:->?|→){CARD}"
_ALONE = "deal|K[CDHS](?![-→])"
_FIRST_OF_MOVES = re.compile(
    rf"(?:(?:{_ALONE})[ ,+]++)*+({_JOINED})(?:[ ,+]++(?:{_JOINED}|{_ALONE}))*+", FLAGS
)
_RANK_THEN_SUIT = re.compile(rf"\b{RANK}\n{SUIT}{END}", FLAGS)

_NUMBER = re.compile(r"\W*+\d{1,20} ?[.):\]]")
# Words up to the first colon that is not in a time. A rank or a suit before it is what is left of a card.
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
    "moves_for_cards": rf"(?<=: )(?:winnable in|lost\. The best|unknown, as).*|^ *\d+\. +{CARD}-{CARD}(?: |$)"
    rf"|^(?=.* (?:on|onto|to|with) ).*?(?<!\w){CARD} +(?:on|onto|to|with) +{CARD}{END}",
    # As PySolFC and Solvitaire print them: “Talon: 4C”, “: 4C”, “--- Stock ---”.
    "piles_typed": rf"{_PILE}[ \d]{{0,4}}:|^ *: |^--- {_PILE}\b",
}
_FENCE = re.compile(f"[{re.escape(FENCES)}]")
_CARD_IN_BRACKETS = re.compile(r"[(\[][^ ()\[\]]{2,3}[)\]]")


class TypedLine(NamedTuple):
    number: int
    text: str  # Made plain and without its comment. Empty if that leaves only separators.
    doubt: Unreadable | None  # About a comment that may hide a card.


class Parts(NamedTuple):
    front: str  # Up to the first card, or all of a line that has none.
    before: list[Word]  # The words of the front.
    cards: list[Word]  # From the first card to the last, with any word between them.
    after: list[Word]


def on_line(number: int, why: Reason | str) -> Unreadable:
    """Makes a refusal that names its line, unless it names one already."""
    is_placed = isinstance(why, Reason) and why.code == "on_line"
    return Unreadable(why if is_placed else Reason("on_line", line=number, why=why))


def why_refused(line: TypedLine, why: Reason | str) -> Unreadable:
    """Dashes may part cards, so “KC-KS KC-3S” is taken for moves only once it has been refused."""
    first = _FIRST_OF_MOVES.fullmatch(line.text.strip())
    return on_line(line.number, Reason("moves_for_cards", text=first[1]) if first else why)


def read_lines(texts: Iterable[str]) -> Iterator[TypedLine]:
    """Gives the lines that say anything, joining a rank to its suit and a label to its cards."""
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
    text, comment, *_ = [*_COMMENT.split(_WRAPPING.sub("", plain(typed)), 2), ""]
    text = re.sub(r"\.{2,}", "…", text)  # Dots stand for cards left out, so they are a word.
    text = text if text.strip(GAPS) else ""
    is_switched_off = not text and _CARD.match(comment)
    if is_switched_off or not comment[:1].strip():
        return TypedLine(number, text, None)
    # With no space after it, # may be a slip for 3, or begin a label such as #617.
    doubt = on_line(number, Reason("doubtful_comment", text="#" + comment.split()[0]))
    cards = _count_cards(re.sub("[!?]", " ", comment))
    if cards - 2 * len(_MOVE.findall(comment)) > _MOST_CARDS_IN_A_NOTE:
        raise doubt
    return TypedLine(number, text, doubt if cards or _SLIP_FOR_A_RANK.match(comment) else None)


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
    """Tells whether a line without cards speaks of them, and has no place or piece of one."""
    has_a_value = (end := label_end(text)) and text[end:].strip(GAPS)
    return bool(_HEADING.search(text)) and not has_a_value and not _PART_OF_A_CARD.search(text)


def row_parts(text: str, most_words: int) -> Parts:
    """Splits a line at its first card and its last, and refuses one that shows piles or moves."""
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
