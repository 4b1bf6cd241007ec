"""Accordion: a pile moves left onto a pile whose top card shares its suit or rank."""

from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path

from propcache import cached_property

from app.engine.cards import FULL_DECK, RANKS, Card, Deck, rank_of, suit_of
from app.engine.family import Family
from app.engine.position import DEAL, Move, Pile, Position, Table, move_ends
from app.engine.reason import Reason

ACCORDION = Family(
    "accordion",
    Path(__file__).parent,
    winning_score=1,
    good_score=4,
    most_gain_a_move=1,
    kernel_search="app.games.accordion.kernels.search:AccordionSearch",
    model_player="app.games.accordion.model_player:player_of",
    course="app.games.accordion.course:course",
    milestone_scores=(9, 4),
)

_MORE_THAN_ANY_PLACES = 1000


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


class AccordionTable(Table):
    @property
    def suggested_sweeper(self) -> str:
        """Of the ranks with the most cards on top, the one that lies furthest right."""
        weights = dict.fromkeys(RANKS, 0)
        for weight, pile in enumerate(self.piles, _MORE_THAN_ANY_PLACES):
            weights[rank_of(pile[-1])] += weight
        return max(weights, key=weights.__getitem__)


@dataclass(frozen=True)
class Accordion(Position):
    family = ACCORDION

    rules: AccordionRules
    piles: tuple[Pile, ...]
    stock: Deck

    @cached_property
    def tops(self) -> Deck:
        return tuple([pile[-1] for pile in self.piles])

    @property
    def key(self) -> Hashable:
        return self.tops, len(self.stock)

    @property
    def score(self) -> int:
        return len(self.piles) + len(self.stock)

    @property
    def table(self) -> AccordionTable:
        return AccordionTable(self.piles, len(self.stock))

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

    def _why_not(self, move: Move) -> Reason:
        if move == DEAL:
            return Reason("must_move_first" if self.stock else "nothing_to_deal")
        card, target = move_ends(move)
        if target not in FULL_DECK:
            return Reason("no_target", card=card)
        if card == target:
            return Reason("onto_itself", card=card)
        for end in (card, target):
            if end not in self.tops:
                return Reason("not_on_top", card=end)
        distance = self.tops.index(card) - self.tops.index(target)
        if not self.rules.match(card, target):
            return Reason("no_match", card=card, target=target)
        if distance < 0:
            return Reason("rightwards", card=card, target=target)
        return Reason("out_of_reach", card=card, target=target, distance=distance, reaches=self.rules.reaches)
