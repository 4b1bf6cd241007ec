"""Reads cards and moves however people type them."""

import re
import unicodedata

from app.rules.cards import FULL_DECK, SUIT_SHAPES, Card, Deck
from app.rules.errors import Unreadable
from app.rules.position import DEAL, Move
from app.rules.reason import Reason

_SHAPES = "".join(SUIT_SHAPES.values()) + "♧♢♡♤❤"
_CARD = "[A2-9TJQK][CDHS]"
_MOVE = re.compile(rf"({_CARD})(?:[\s\-–—>→+,]*({_CARD}|[0-9]))?")
_SEPARATORS = re.compile(r"""[\s,;|+\-"'`“”„‘’«»\[\]]+""")
_TYPED_RANK, _TYPED_SUIT = "(?:10|[A2-9TJQK])", f"[CDHS{_SHAPES}]"
_SPLIT_CARD = re.compile(rf"(?<!\S)({_TYPED_RANK}) ({_TYPED_SUIT})(?!\S)", re.IGNORECASE)
# A card with another rank after it, or else all that is left of the word.
_RUN_OF_CARDS = re.compile(rf"{_TYPED_RANK}{_TYPED_SUIT}(?={_TYPED_RANK})|.+", re.IGNORECASE)
_COMMENT = re.compile(r"#[^\r\n]*")
_SOLVITAIRE = re.compile(r"""\s*\{\s*["']accordion["']\s*:\s*\[(.*)\][\s,]*\}\s*""", re.DOTALL | re.I)
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060"))
_SUIT_LETTERS = str.maketrans(_SHAPES, "CDHS" * 2 + "H")


def _tidied(text: str) -> str:
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE)


def _uncommented(text: str) -> str:
    return _COMMENT.sub("", _tidied(text))


def _in_our_letters(text: str) -> str:
    return text.upper().translate(_SUIT_LETTERS).replace("10", "T")


def read_move(text: str) -> Move:
    """The move in our spelling. Whether it is legal is for a position to say."""
    spelled = _in_our_letters(_tidied(text)).strip()
    if spelled == DEAL.upper():
        return DEAL
    if typed := _MOVE.fullmatch(spelled):
        return "-".join(filter(None, typed.groups()))
    raise Unreadable(Reason("not_a_move", text=text))


def has_content(text: str) -> bool:
    """Whether there is anything but comments and separators."""
    return any(_SEPARATORS.split(_uncommented(text)))


def count_cards(text: str) -> int:
    """How many cards the text seems to hold, mistakes aside."""
    return len(re.findall(_CARD, _in_our_letters(_uncommented(text))))


def read_cards(text: str) -> Deck:
    """Distinct cards in the order typed. How many a game needs is for its rule set to say."""
    text = _uncommented(text)
    if wrapped := _SOLVITAIRE.fullmatch(text):
        text = wrapped[1]
    elif text.lstrip().startswith("{"):
        raise Unreadable(Reason("other_json"))
    places: dict[Card, int] = {}
    for word in _words(text):
        card, place = _in_our_letters(word), len(places) + 1
        if card not in FULL_DECK:
            raise Unreadable(Reason("not_a_card", text=word, place=place))
        if card in places:
            raise Unreadable(Reason("card_twice", card=card, first=places[card], second=place))
        places[card] = place
    return tuple(places)


def _words(text: str) -> list[str]:
    """One for each card, even if cards are run together or a rank stands apart from its suit."""
    runs = _SPLIT_CARD.sub(r"\1\2", _SEPARATORS.sub(" ", text)).split()
    return [word for run in runs for word in _RUN_OF_CARDS.findall(run)]
