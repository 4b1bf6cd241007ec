"""One line of typed text: its comment, its cards, and the words on either side of them."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from app.rules.cards import FULL_DECK
from app.rules.errors import Unreadable
from app.rules.reason import Reason
from app.rules.spelling import CARD, END, FENCES, FLAGS, GAPS, RANK, SUIT, Word, plain, words_of

# A terminal's colours, the top of a Markdown block, and a line of comment in a program.
_WRAPPING = re.compile(r"\x1b\[[\d;]*m|^ *```(?:json|csv|text|txt) *$|^ *// .*")
_DOTS = re.compile(r"\.{2,}")  # They stand for cards left out, so they are a word.
_STARTS_WITH_CARD = re.compile(f"{CARD}++{END}", FLAGS)
_ENDS_WITH_CARD = re.compile(f"(?:(?<![a-z])|{CARD}){CARD}$", FLAGS)
_BROKEN_CELL = re.compile(r"N/A|NAME\?|[A-Z/0]{3,5}!")
_SLIP_FOR_THREE = re.compile(f"{SUIT}(?:{END}|{CARD})", FLAGS)
_ENDS_WITH_RANK = re.compile(f"(?:^|[{re.escape(GAPS)}]){RANK}$", FLAGS)
_STARTS_WITH_SUIT = re.compile(f"{SUIT}{END}", FLAGS)
_MOVE = re.compile(rf"(?<!\S){CARD}-{CARD}(?!\S)", FLAGS)
_LONGEST_CARD = 24
_MOST_CARDS_IN_A_NOTE = 12

_OTHER_JSON = re.compile(r"""(?:^|[{,\[]) *["'](?!accordion["'])[\w ]+["'] *:""", FLAGS)
_PILE = r"\b(?:(?<!five.)pile|column|tableau|stock|talon|waste|reserve|foundation|founds|(?:free)?cell|fc)s?"
# As PySolFC and Solvitaire print them: “Talon: 4C”, “: 4C”, “--- Stock ---”.
_PILE_LABEL = re.compile(rf"{_PILE}[ \d]{{0,4}}:|^ *: |^--- {_PILE}\b", FLAGS)
_SOLUTION = re.compile(
    rf": (?:winnable in|lost\. The best|unknown, as)|^ *\d+\. +{CARD}-{CARD}(?: |$)", FLAGS
)
_FENCE = re.compile(f"[{re.escape(FENCES)}]")
_CARD_IN_BRACKETS = re.compile(r"[(\[][^ ()\[\]]{2,3}[)\]]")
_WIDEST_ROW = len(FULL_DECK) // 2

_NUMBERING = re.compile(r"\W*+(\d{1,20}) ?[.):\]]\W*+")
_EXPONENT = re.compile(r"\b\d{1,20}E(?=\+\d)")  # A spreadsheet writes a long number as 6.17E+11.
_PROSE = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff\uac00-\ud7af]{2}")  # East Asian words are shorter.
_HEADING = re.compile(r"\b(?:deal|deck|game|card|rank|suit|row|accordion|solitaire)s?\b", FLAGS)
_DEAL_LABEL = re.compile(r"\b(?:deal|deck|game|accordion)\b", FLAGS)
_JOKER = re.compile("jokers?|[🃏🂿🃟]", FLAGS)
_OTHER_LETTERS = re.compile(rf"[bdvrwfzhcnpoul]{SUIT}|(?:10|[\dakqjbdvr])[^\W\d_]", re.IGNORECASE)
_LONE_RANK = re.compile(RANK, FLAGS)


class Margin(NamedTuple):
    """The words before a line's first card or after its last, or all of a line that has none."""

    text: str
    words: list[Word]

    @property
    def number(self) -> int | None:
        text = self.words[0].text if len(self.words) == 1 else ""
        return int(text) if text.isdecimal() and len(text) <= 21 else None

    @property
    def is_label(self) -> bool:
        """Such as “2.” or “Row 2:”."""
        has_colon = ":" in self.text[self.words[-1].end :]
        return bool(_NUMBERING.fullmatch(self.text) or (has_colon and _PROSE.search(self.text)))

    @property
    def is_table_row(self) -> bool:
        return self.words[0].text.isdecimal() and not self.is_label

    @property
    def is_heading(self) -> bool:
        return bool(_HEADING.search(self.text))

    @property
    def names_a_deal(self) -> bool:
        return bool(_DEAL_LABEL.search(self.text))

    @property
    def failed_card(self) -> Word | None:
        """A word that was probably meant as a card, and so is never passed over."""
        figures = _EXPONENT.findall(self.text)
        words = (word for word in self.words if not (word.text.isdecimal() or word.text in figures))
        if _PROSE.search(self.text):
            return next((word for word in words if _is_nearly_a_card(word.text)), None)
        return next(words, None)


class Line(NamedTuple):
    number: int
    content: str  # Made plain and without its comment. Empty if that leaves only separators.
    doubt: Reason | None  # About a comment that may hide cards, unless the deck around it is whole.


def read_line(number: int, text: str) -> Line:
    content, _, comment = _WRAPPING.sub("", plain(text)).partition("#")
    is_blank = not content.strip(GAPS)
    doubt = None
    if comment[:1].strip(" #") and _may_hide_cards(comment, starts_line=is_blank):
        doubt = Reason("doubtful_comment", text="#" + comment.split()[0])
        if _may_hide_a_deal(content, comment):
            raise Unreadable(doubt)
    return Line(number, "" if is_blank else _DOTS.sub("…", content), doubt)


def _may_hide_cards(comment: str, *, starts_line: bool) -> bool:
    """With no space after it, # may be a slip for 3, a spreadsheet's #N/A, or a label such as #617."""
    if _SLIP_FOR_THREE.match(comment) or _BROKEN_CELL.match(comment):
        return True
    if starts_line and _STARTS_WITH_CARD.match(comment):
        return False  # A line that has been switched off.
    text = re.sub("[!?]", " ", comment.partition("#")[0])
    if _ENDS_WITH_CARD.search(text.rstrip(GAPS)[-_LONGEST_CARD:]):
        return True
    are_cards = [bool(word.spelled) for word in without_prose_aces(list(words_of(text)))]
    return any(are_cards) if text[0].isdecimal() else any(map(all, pairwise(are_cards)))


def _may_hide_a_deal(content: str, comment: str) -> bool:
    """In a list, the other decks would be whole without it."""
    is_lost_row = bool(_BROKEN_CELL.match(comment)) and not _count_cards(content)
    return is_lost_row or _count_cards(_MOVE.sub("", comment)) > _MOST_CARDS_IN_A_NOTE


def _count_cards(text: str) -> int:
    return sum(bool(word.spelled) for word in words_of(text))


def without_prose_aces(words: list[Word]) -> list[Word]:
    """Between two other words, “as” is not the ace of spades."""
    read = list(words)
    for place, (before, word, after) in enumerate(zip(words, words[1:], words[2:], strict=False), 1):
        if word.text == "as" and not before.spelled and not after.spelled:
            read[place] = word._replace(spelled=None)
    return read


def check_is_a_row(line: str, cards: list[Word]) -> None:
    """Refuses text whose cards can be read, but are not a deal in the order dealt."""
    if found := _OTHER_JSON.search(line):
        raise Unreadable(Reason("other_json", text=found[0].strip(GAPS)))
    if found := _SOLUTION.search(line):
        raise Unreadable(Reason("moves_for_cards", text=line[found.start() :].strip(": ")))
    if found := _PILE_LABEL.search(line):
        raise Unreadable(Reason("piles_typed", text=found[0].strip()))
    _check_fences(_CARD_IN_BRACKETS.sub(lambda found: " " * len(found[0]), line), cards)


def _check_fences(line: str, cards: list[Word]) -> None:
    """Bars and brackets may stand between all the cards, or between the equal rows of a whole deck."""
    sizes, fence = [1], ""
    for card, following in pairwise(cards):
        if found := _FENCE.search(line, card.end, following.start):
            sizes.append(0)
            fence = found[0]
        sizes[-1] += 1
    if fence and max(sizes) > 1 and not _is_a_deck_in_rows(sizes):
        raise Unreadable(Reason("piles_typed", text=fence))


def _is_a_deck_in_rows(sizes: list[int]) -> bool:
    *full, last = sizes
    return sum(sizes) == len(FULL_DECK) and len(set(full)) == 1 and last <= full[0] <= _WIDEST_ROW


def ends_with_rank(line: str) -> bool:
    return bool(_ENDS_WITH_RANK.search(line.rstrip(GAPS)[-_LONGEST_CARD:]))


def starts_with_suit(line: str) -> bool:
    return bool(_STARTS_WITH_SUIT.match(line.lstrip(GAPS)))


def _is_nearly_a_card(text: str) -> bool:
    is_code = not text.islower() or text[0].isdigit()  # “us” and “an” are words.
    return bool(_JOKER.fullmatch(text) or (is_code and _OTHER_LETTERS.fullmatch(text)))


def why_not_a_card(text: str, place: int) -> Reason:
    odd = next((character for character in text if not character.isascii() and character not in "♣♦♥♠"), "")
    if _JOKER.fullmatch(text):
        cause = Reason("no_jokers")
    elif _LONE_RANK.fullmatch(text) or text.isdecimal():
        cause = Reason("no_suit")
    elif len(text) <= 3 and (name := odd and unicodedata.name(odd, "")):
        cause = Reason("odd_character", name=name.lower())
    elif _OTHER_LETTERS.fullmatch(text):
        cause = Reason("other_letters")
    else:
        cause = Reason("other_word", is_prose=bool(_PROSE.search(text)))
    return Reason("not_a_card", text=text, place=place, cause=cause)
