"""A card is its two-letter name, rank then suit: "TH" is the ten of hearts."""

from typing import TypeAlias

Card: TypeAlias = str
Deck: TypeAlias = tuple[Card, ...]

RANKS = "A23456789TJQK"
SUITS = "CDHS"
FULL_DECK: Deck = tuple(rank + suit for rank in RANKS for suit in SUITS)

SUIT_SHAPES = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
RANK_NAMES = {rank: rank for rank in RANKS} | {"A": "ace", "T": "10", "J": "jack", "Q": "queen", "K": "king"}


def rank_of(card: Card) -> str:
    return card[0]


def suit_of(card: Card) -> str:
    return card[1]


def value_of(card: Card) -> int:
    """Ace 1, up to king 13."""
    return RANKS.index(card[0]) + 1


def shown_rank(rank: str) -> str:
    return "10" if rank == "T" else rank


def shown(card: Card) -> str:
    """As a player reads it: "10♥"."""
    return shown_rank(rank_of(card)) + SUIT_SHAPES[suit_of(card)]


def spoken(card: Card) -> str:
    """As a player hears it: "queen of hearts"."""
    return f"{RANK_NAMES[rank_of(card)]} of {SUIT_NAMES[suit_of(card)]}"


def missing_from(deck: Deck) -> list[str]:
    """The cards that a whole deck would also have, as a message names them: "10♥ (TH)"."""
    return [f"{shown(card)} ({card})" for card in FULL_DECK if card not in deck]
