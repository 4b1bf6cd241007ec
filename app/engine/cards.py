"""A card is its two-letter name, rank then suit: "TH" is the ten of hearts."""

from typing import TypeAlias

Card: TypeAlias = str
Deck: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
FULL_DECK: Deck = tuple(rank + suit for rank in RANKS for suit in SUITS)
FACE_DOWN: Card = "??"  # Stands on a table for a card that cannot be seen.

SUIT_SHAPES = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}


def rank_of(card: Card) -> str:
    return card[0]


def suit_of(card: Card) -> str:
    return card[1]


def value_of(card: Card) -> int:
    """Ace 1, up to king 13."""
    return RANKS.index(card[0]) + 1
