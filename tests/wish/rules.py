"""The Wish: 32 cards in eight piles of four, tops face up. Remove pairs of one rank, and clear them all."""

from dataclasses import dataclass, replace
from itertools import combinations
from pathlib import Path

from app.engine.cards import FACE_DOWN, FULL_DECK, rank_of
from app.engine.family import Family
from app.engine.position import Position, Table, move_ends
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet

SEVENS_TO_ACES = tuple(card for card in FULL_DECK if rank_of(card) in "789TJQKA")
WISH = Family("wish", Path(__file__).parent, winning_score=0, good_score=0, deck=SEVENS_TO_ACES)


@dataclass(frozen=True)
class Wish(Position):
    family = WISH

    piles: tuple[tuple[str, ...], ...]

    @property
    def tops(self):
        return [pile[-1] for pile in self.piles if pile]

    @property
    def score(self):
        return sum(map(len, self.piles))

    @property
    def table(self):
        return Table(tuple((FACE_DOWN,) * (len(pile) - 1) + pile[-1:] for pile in self.piles))

    def as_listed(self, move):
        return "-".join(sorted(move.split("-")))

    def _legal_moves(self):
        pairs = combinations(sorted(self.tops), 2)
        return tuple(f"{card}-{other}" for card, other in pairs if rank_of(card) == rank_of(other))

    def _make(self, move):
        taken = move_ends(move)
        return replace(
            self, piles=tuple(pile[:-1] if pile and pile[-1] in taken else pile for pile in self.piles)
        )

    def _why_not(self, move):
        card, other = move_ends(move)
        if card in self.tops and other in self.tops:
            return Reason("no_pair", card=card, other=other)
        return Reason("take_two_tops")


class WishRules:
    def start(self, deck):
        return Wish(tuple(deck[pile::8] for pile in range(8)))


THE_WISH = RuleSet("wish", "The Wish", WishRules())
