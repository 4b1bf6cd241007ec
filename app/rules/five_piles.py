"""Five Piles: discard kings, and pairs of free cards that add up to 13."""

from dataclasses import dataclass, replace
from itertools import combinations

from app.rules.cards import FULL_DECK, Card, Deck, shown, value_of
from app.rules.position import DEAL, Move, Pile, Position, Table, move_ends

PILES = 5
TOTAL = 13


def are_partners(card: Card, other: Card) -> bool:
    return value_of(card) + value_of(other) == TOTAL


def pair_move(card: Card, other: Card) -> Move:
    return "-".join(sorted((card, other), key=value_of))


@dataclass(frozen=True)
class FivePilesRules:
    fill_gaps: bool = False

    def start(self, deck: Deck) -> "FivePiles":
        return FivePiles(self, tuple((card,) for card in deck[:PILES]), deck[PILES:])


@dataclass(frozen=True)
class FivePiles(Position):
    rules: FivePilesRules
    piles: tuple[Pile, ...]
    stock: Deck
    reserve: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()

    @property
    def free_cards(self) -> tuple[Card, ...]:
        return (*(pile[-1] for pile in self.piles if pile), *self.reserve)

    @property
    def score(self) -> int:
        return sum(map(len, self.piles)) + len(self.stock) + len(self.reserve)

    @property
    def won(self) -> bool:
        return self.score == 0

    @property
    def table(self) -> Table:
        return Table(self.piles, len(self.stock), self.reserve, self.discards)

    def as_listed(self, move: Move) -> Move:
        card, target = move_ends(move)
        return pair_move(card, target) if target in FULL_DECK else move

    def _legal_moves(self) -> tuple[Move, ...]:
        free = self.free_cards
        moves = [card for card in free if value_of(card) == TOTAL]
        moves += [pair_move(*pair) for pair in combinations(free, 2) if are_partners(*pair)]
        if self.rules.fill_gaps:
            gaps = [number for number, pile in enumerate(self.piles, 1) if not pile]
            moves += [f"{pile[-1]}-{gap}" for pile in self.piles if len(pile) > 1 for gap in gaps]
        return (*moves, DEAL) if self.stock else tuple(moves)

    def _make(self, move: Move) -> "FivePiles":
        if move == DEAL:
            return self._dealt()
        card, target = move_ends(move)
        taken = (card, target) if target in FULL_DECK else (card,)
        piles = [pile[:-1] if pile and pile[-1] in taken else pile for pile in self.piles]
        if target.isdigit():
            piles[int(target) - 1] = taken
            return replace(self, piles=tuple(piles))
        reserve = tuple(kept for kept in self.reserve if kept not in taken)
        return replace(self, piles=tuple(piles), reserve=reserve, discards=self.discards + taken)

    def _dealt(self) -> "FivePiles":
        if len(self.stock) < PILES:
            return replace(self, stock=(), reserve=self.stock)
        piles = tuple((*pile, card) for pile, card in zip(self.piles, self.stock, strict=False))
        return replace(self, piles=piles, stock=self.stock[PILES:])

    def _why_not(self, move: Move) -> str:
        if move == DEAL:
            return "The stock is empty."
        card, target = move_ends(move)
        for end in (card, target):
            if end in FULL_DECK and end not in self.free_cards:
                covered = any(end in pile for pile in self.piles)
                return f"{shown(end)} is {'covered, so it is not free' if covered else 'not on the table'}."
        if not target:
            return f"Only a king goes alone. {shown(card)} needs a partner worth {TOTAL - value_of(card)}."
        if target.isdigit():
            return self._why_no_gap_move(card, int(target))
        if card == target:
            return f"{shown(card)} cannot pair with itself."
        return (
            f"{shown(card)} and {shown(target)} add up to {value_of(card) + value_of(target)}, not {TOTAL}."
        )

    def _why_no_gap_move(self, card: Card, number: int) -> str:
        if not self.rules.fill_gaps:
            return "Only dealing fills an empty pile."
        if not 1 <= number <= PILES:
            return f"The piles are numbered 1 to {PILES}."
        if self.piles[number - 1]:
            return f"Pile {number} is not empty."
        return f"Only the top of a pile of two or more may fill a gap, and {shown(card)} is alone."
