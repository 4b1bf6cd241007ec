"""Accordion: a pile moves left onto a pile whose top card shares its suit or rank."""

from dataclasses import dataclass
from functools import cached_property

from app.rules.cards import FULL_DECK, Card, Deck, rank_of, shown, suit_of
from app.rules.position import DEAL, Move, Pile, Position, Table, move_ends


@dataclass(frozen=True)
class AccordionRules:
    reaches: tuple[int, ...] = (1, 3)
    wild_rank: str | None = None
    one_at_a_time: bool = False

    def start(self, deck: Deck) -> "Accordion":
        face_up = 1 if self.one_at_a_time else len(deck)
        return Accordion(self, tuple((card,) for card in deck[:face_up]), deck[face_up:])

    def match(self, card: Card, other: Card) -> bool:
        ranks = rank_of(card), rank_of(other)
        return suit_of(card) == suit_of(other) or ranks[0] == ranks[1] or self.wild_rank in ranks

    @cached_property
    def moves_by_card(self) -> dict[Card, dict[Card, Move]]:
        """Each card's move onto each card that it matches, worked out once."""
        return {
            card: {other: f"{card}-{other}" for other in FULL_DECK if self.match(card, other)}
            for card in FULL_DECK
        }


@dataclass(frozen=True)
class Accordion(Position):
    rules: AccordionRules
    piles: tuple[Pile, ...]
    stock: Deck

    @cached_property
    def tops(self) -> Deck:
        return tuple([pile[-1] for pile in self.piles])

    @property
    def score(self) -> int:
        return len(self.piles) + len(self.stock)

    @property
    def won(self) -> bool:
        return self.score == 1

    @property
    def table(self) -> Table:
        return Table(self.piles, len(self.stock))

    def _legal_moves(self) -> tuple[Move, ...]:
        tops, moves_by_card = self.tops, self.rules.moves_by_card
        moves = [
            move
            for place, card in enumerate(tops)
            for reach in self.rules.reaches
            if reach <= place and (move := moves_by_card[card].get(tops[place - reach]))
        ]
        return (DEAL,) if self.stock and not moves else tuple(moves)

    def _make(self, move: Move) -> "Accordion":
        if move == DEAL:
            return Accordion(self.rules, (*self.piles, self.stock[:1]), self.stock[1:])
        source, target = map(self.tops.index, move_ends(move))
        piles = list(self.piles)
        piles[target] += piles.pop(source)
        return Accordion(self.rules, tuple(piles), self.stock)

    def _why_not(self, move: Move) -> str:
        if move == DEAL:
            return "A pile can move, so it must move first." if self.stock else "There are no cards to deal."
        card, target = move_ends(move)
        if target not in FULL_DECK:
            return f"Name the card that {shown(card)} should move onto."
        if card == target:
            return f"{shown(card)} cannot move onto itself."
        for end in (card, target):
            if end not in self.tops:
                return f"{shown(end)} is not on top of a pile."
        distance = self.tops.index(card) - self.tops.index(target)
        if not self.rules.match(card, target):
            return f"{shown(card)} and {shown(target)} share neither suit nor rank."
        if distance < 0:
            return f"Piles only move left, and {shown(target)} comes after {shown(card)}."
        *nearer, farthest = self.rules.reaches
        allowed = f"{', '.join(map(str, nearer))} or {farthest}"
        return f"{shown(target)} is {distance} places from {shown(card)}. A pile moves {allowed} places."
