"""Reads cards and moves however people type them. docs/cards.md gives the grammar."""

import re

from app.engine.cards import Deck
from app.engine.errors import Unreadable
from app.engine.position import DEAL, Move
from app.engine.reading.decks import read_deck
from app.engine.reading.spelling import CARD, FLAGS, plain, spelled
from app.engine.reason import Reason

_CLEAN_MOVE = re.compile(f"[A2-9TJQK][CDHS](?:-(?:[A2-9TJQK][CDHS]|[0-9]))?|{DEAL}")
_JOINER = r"(?: +(?:to|on|onto|and|with) +|[ \-‐–—>→+,]*+)"
_TYPED_MOVE = re.compile(f"({CARD})(?:{_JOINER}(?:({CARD})|([0-9])))?", FLAGS)
_LONGEST_MOVE = 100  # Characters. No spelling of a move comes near it.
_MOST_LINES = 500


def read_move(text: str) -> Move:
    """Reads a move, and gives it in our spelling. Whether it is legal is for a position to say."""
    if _CLEAN_MOVE.fullmatch(text):
        return text
    typed = plain(text.strip()).strip() if len(text.strip()) <= _LONGEST_MOVE else ""
    if typed.lower() == DEAL:
        return DEAL
    if found := _TYPED_MOVE.fullmatch(typed):
        *names, pile = found.groups()
        cards = [spelled(name) for name in names if name]
        # Ranks 1, 11, 12 and 13 are refused: with so few cards, 1H may be a slip for 10H.
        if cards[0].is_suit_first == cards[-1].is_suit_first and not any(one.is_numbered for one in cards):
            return "-".join(filter(None, [*(one.card for one in cards), pile]))
    raise Unreadable(Reason("not_a_move", text=text))


def read_cards(text: str) -> Deck:
    """Reads one deal's distinct cards, in the order typed. Its rule set says how many a game needs."""
    lines = text.splitlines()
    if len(lines) > _MOST_LINES:
        raise Unreadable(Reason("too_many_lines", most=_MOST_LINES))
    try:
        return read_deck(lines)
    except Unreadable as refusal:  # A text of one line needs no “Line 1” in its message.
        if len(lines) == 1 and isinstance(refusal.why, Reason):
            raise Unreadable(refusal.why.about.get("why", refusal.why)) from None
        raise
