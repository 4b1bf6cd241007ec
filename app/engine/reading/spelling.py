"""Says how one card may be spelled, what may stand between two, and why a word is not one."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from app.engine.cards import RANKS, Card
from app.engine.reason import Reason

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king".split()  # noqa: SIM905
_RANK_OF = {
    spelling: rank
    for value, (rank, name) in enumerate(zip(RANKS, _RANK_NAMES, strict=True), 1)
    for spelling in (rank.lower(), str(value), name)
}
_SUIT_OF = {
    spelling: suit
    for suit, spellings in {
        "C": "c ♣ ♧ club clubs",
        "D": "d ♦ ♢ diamond diamonds",
        "H": "h ♥ ♡ ❤ heart hearts",
        "S": "s ♠ ♤ spade spades",
    }.items()
    for spelling in spellings.split()
}
# Unicode's playing cards have a knight between the jack and the queen, which is skipped.
_PICTURES = {
    chr(ace + place): f" {rank}{suit} "
    for suit, ace in {"S": 0x1F0A1, "H": 0x1F0B1, "D": 0x1F0C1, "C": 0x1F0D1}.items()
    for place, rank in zip([*range(11), 12, 13], RANKS, strict=True)
}
_EMOJI_MARKS = dict.fromkeys("\ufe0e\ufe0f\u20e3", "")
_STANDS_FOR = _PICTURES | _EMOJI_MARKS | {"🔟": "10", "🅰": "A"}

FLAGS = re.IGNORECASE | re.ASCII
FENCES = "|/[]()"  # These separate cards, but may also mark piles.
GAPS = " \t,;:.+-‐–—_=*&•·>→、。{}\"'`“”„‘’«»" + FENCES

RANK = f"(?:{'|'.join(sorted(_RANK_OF, key=len, reverse=True))})"
SUIT = f"(?:{'|'.join(sorted(_SUIT_OF, key=len, reverse=True))})"
_INK = f"[^{re.escape(GAPS)}]"  # Any character of a word.
END = f"(?!{_INK})"  # The end of a word.
# What may stand between a rank and its suit. Not “.” or “)”, since the 1 in “1. H7” numbers the line.
_JOINT = f"[{re.escape(GAPS.replace('.', '').replace(')', ''))}]++"
_NOT_A_PLURAL = f"(?!(?:{'|'.join(_RANK_NAMES)})[cdhs]{END})"  # “Kings” and “eighth” are not cards.
_TOGETHER = rf"{_NOT_A_PLURAL}{RANK}(?:of)?{SUIT}|{SUIT}{RANK}(?!\d)"
_APART = f"(?:{RANK}{_JOINT}(?:of{_JOINT})?{SUIT}|{SUIT}{_JOINT}{RANK}){END}"
CARD = f"(?:{_TOGETHER}|{_APART})"

# A card must be followed by the end of the word or by another card, so that “Date” is not DA and “te”.
_WORD = re.compile(
    f"(?P<filler>[{re.escape(GAPS)}]+|(?:and|then|the){END})"
    f"|(?P<card>(?<!{_INK}){CARD}(?={END}|{_TOGETHER})|(?<={_INK})(?:{_TOGETHER}))"
    rf"|<\w+>{_INK}*|#N/A|{_INK}+",
    FLAGS,
)
_RANK_FIRST = re.compile(f"({RANK})(?:{_JOINT})?(?:of(?:{_JOINT})?)?({SUIT})", FLAGS)
_SUIT_FIRST = re.compile(f"({SUIT})(?:{_JOINT})?({RANK})", FLAGS)

PROSE = re.compile(r"[^\W\d_]{3}|[\u3040-\u9fff\uac00-\ud7af]{2}")  # East Asian words are shorter.
_JOKER = re.compile(r"\bjokers?\b|[🃏🂿🃟]", FLAGS)
_OTHER_LETTERS = re.compile(rf"[bdvrwfzhcnpoul]{SUIT}|(?:10|[\dakqjbdvr])[^\W\d_]", re.IGNORECASE)


class Spelled(NamedTuple):
    card: Card
    is_suit_first: bool
    is_numbered: bool | None  # Whether an ace or a court card is written as a number. None for the rest.


class Word(NamedTuple):
    text: str
    start: int
    end: int
    spelled: Spelled | None  # None if it is not a card.


def plain(text: str) -> str:
    """Gives the text without differences of typeface, spacing or direction."""
    if text.isascii() and text.isprintable():
        return text
    return text.translate({ord(character): _plain_character(character) for character in set(text)})


@lru_cache(maxsize=1024)
def _plain_character(character: str) -> str:
    if character in _STANDS_FOR:
        return _STANDS_FOR[character]
    if character.isspace():
        return " "
    kind = unicodedata.category(character)
    if kind == "Cf" and character != "\N{RIGHT-TO-LEFT OVERRIDE}":  # It would hide a reversed order.
        return ""
    # Each character is normalised alone, since a run of accents would take quadratic time.
    # ² and ① are kept as they are, so that they do not become ranks.
    usual = unicodedata.normalize("NFKC", character)
    return usual if len(usual) == 1 and kind not in ("No", "Nl") else character


def words_of(line: str, most: int | None = None) -> list[Word]:
    """Finds each card of a plain line, even if run together or in parts, and each word that is not one."""
    matches = islice((found for found in _WORD.finditer(line) if not found["filler"]), most)
    words = [Word(found[0], *found.span(), spelled(found[0]) if found["card"] else None) for found in matches]
    for place, (before, word, after) in enumerate(zip(words, words[1:], words[2:], strict=False), 1):
        if word.text == "as" and not before.spelled and not after.spelled:  # Prose, not the ace of spades.
            words[place] = word._replace(spelled=None)
    return words


@lru_cache(maxsize=1024)
def spelled(text: str) -> Spelled:
    """Takes apart text that matches CARD."""
    if rank_first := _RANK_FIRST.fullmatch(text.lower()):
        rank, suit = rank_first.groups()
    else:
        suit_first = _SUIT_FIRST.fullmatch(text.lower())
        assert suit_first, "a card is written one way round or the other"
        suit, rank = suit_first.groups()
    is_numbered = rank.isdigit() if _RANK_OF[rank] in "AJQK" else None
    return Spelled(_RANK_OF[rank] + _SUIT_OF[suit], not rank_first, is_numbered)


def is_like_a_card(words: list[Word]) -> bool:
    """Tells whether words may stand for a card, as “Joker”, “??” and “1OH” may. Prose and figures don't."""
    text = " ".join(word.text for word in words if not re.fullmatch(r"\d+E?|#N/A", word.text))
    return bool(text) and bool(_JOKER.search(text) or not PROSE.search(text))


def why_not_a_card(words: Iterable[Word], place: int) -> Reason:
    """Explains why the words are not a card. In “10 of diamons”, it names “diamons” and not “10”."""
    texts = [word.text for word in words]
    text = next((text for text in texts if not re.fullmatch(f"{RANK}|of", text, FLAGS)), texts[0])
    odd = next((character for character in text if not character.isascii() and character not in "♣♦♥♠"), "")
    if _JOKER.search(" ".join(texts)):
        cause = Reason("no_jokers")
    elif re.fullmatch(RANK, text, FLAGS) or text.isdecimal():
        cause = Reason("no_suit")
    elif len(text) <= 3 and (name := odd and unicodedata.name(odd, "")):
        cause = Reason("odd_character", name=name.lower())
    elif _OTHER_LETTERS.fullmatch(text):
        cause = Reason("other_letters")
    else:
        cause = Reason("other_word", is_prose=bool(PROSE.search(text)))
    return Reason("not_a_card", text=text, place=place, cause=cause)
