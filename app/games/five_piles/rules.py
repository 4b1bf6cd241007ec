"""Five Piles: discard kings, and pairs of free cards that add up to 13."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from functools import cache
from itertools import combinations, pairwise
from pathlib import Path

from propcache import cached_property

from app.engine.cards import FULL_DECK, RANKS, SUITS, Card, Deck, rank_of, value_of
from app.engine.family import Family
from app.engine.position import DEAL, Move, Pile, Position, Table, move_ends
from app.engine.reason import Reason

FIVE_PILES = Family(
    "five-piles",
    Path(__file__).parent,
    winning_score=0,
    good_score=0,
    most_gain_a_move=2,
    kernel_search="app.games.five_piles.kernels.search:FivePilesSearch",
    model_player="app.games.five_piles.model_player:player_of",
    course="app.games.five_piles.course:course",
    milestone_scores=(19, 9),
)

PILES = 5
TOTAL = 13


@cache
def are_partners(card: Card, other: Card) -> bool:
    return value_of(card) + value_of(other) == TOTAL


def pair_move(card: Card, other: Card) -> Move:
    return "-".join(sorted((card, other), key=value_of))


@dataclass(frozen=True)
class FivePilesRules:
    fill_gaps: bool = False

    def start(self, deck: Deck) -> "FivePiles":
        return FivePiles(self, tuple((card,) for card in deck[:PILES]), deck[PILES:])


class FivePilesTable(Table):
    @property
    def ranks_to_come(self) -> tuple[tuple[str, int], ...]:
        seen = Counter(map(rank_of, self.face_up))
        return tuple((rank, len(SUITS) - seen[rank]) for rank in RANKS)

    @property
    def blocks(self) -> set[Card]:
        """The cards that lie directly on a partner."""
        return {upper for pile in self.piles for lower, upper in pairwise(pile) if are_partners(lower, upper)}


@dataclass(frozen=True)
class FivePiles(Position):
    family = FIVE_PILES

    rules: FivePilesRules
    piles: tuple[Pile, ...]
    stock: Deck
    reserve: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()

    @property
    def free_cards(self) -> tuple[Card, ...]:
        return (*(pile[-1] for pile in self.piles if pile), *self.reserve)

    @property
    def key(self) -> Hashable:
        return self.piles, len(self.stock), self.reserve

    @property
    def score(self) -> int:
        return sum(map(len, self.piles)) + len(self.stock) + len(self.reserve)

    @cached_property
    def table(self) -> FivePilesTable:
        return FivePilesTable(self.piles, len(self.stock), self.reserve, self.discards)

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

    def _why_not(self, move: Move) -> Reason:
        if move == DEAL:
            return Reason("stock_empty")
        card, target = move_ends(move)
        for end in (card, target):
            if end in FULL_DECK and end not in self.free_cards:
                is_covered = any(end in pile for pile in self.piles)
                return Reason("covered" if is_covered else "not_on_table", card=end)
        if not target:
            return Reason("needs_partner", card=card, worth=TOTAL - value_of(card))
        if target.isdigit():
            return self._why_no_gap_move(card, int(target))
        if card == target:
            return Reason("with_itself", card=card)
        return Reason("wrong_total", card=card, target=target, total=value_of(card) + value_of(target))

    def _why_no_gap_move(self, card: Card, number: int) -> Reason:
        if not self.rules.fill_gaps:
            return Reason("gaps_stay_empty")
        if not 1 <= number <= PILES:
            return Reason("no_such_pile", piles=PILES)
        if self.piles[number - 1]:
            return Reason("pile_not_empty", number=number)
        return Reason("alone_in_pile", card=card)
