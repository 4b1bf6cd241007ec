"""The habits of Accordion, as facts about a row."""

import json
from functools import cache
from pathlib import Path
from typing import NamedTuple

from app.engine.cards import Card, rank_of, suit_of
from app.games.accordion.rules import Accordion

ENDING = 8  # Piles that a person can work out exactly.
FRONT = 3  # The piles that cannot leap, and so must mostly be covered.
WEIGHTS_FILE = Path(__file__).with_name("weights.json")


class Habits(NamedTuple):
    """A count for each habit, or its weight."""

    sweepers: int  # On top.
    places_behind: int  # Between each sweeper and the right end.
    unswept: int  # Cards whose suit has no sweeper left.
    coverable: int  # Front piles.
    leaps: int  # These three touch no sweeper.
    slides: int
    near_leaps: int  # Matches that are one place too far for a leap.
    sweeps: int  # Sweepers that can slide onto another rank.


@cache
def weights() -> Habits:
    return Habits(**json.loads(WEIGHTS_FILE.read_bytes()))


class Row:
    """A position as someone sees it who is saving one rank."""

    def __init__(self, position: Accordion, sweeper: str) -> None:
        self.position, self.sweeper, self.tops = position, sweeper, position.tops
        self.sweepers = tuple(card for card in self.tops if rank_of(card) == sweeper)

    def after(self, move: str) -> "Row":
        return Row(self.position.after(move), self.sweeper)

    def matches(self, *distances: int) -> list[tuple[Card, Card]]:
        """Each card with the matching card that far to its left."""
        matching = self.position.rules.moves_by_card
        return [
            (card, target)
            for distance in distances
            for card, target in zip(self.tops[distance:], self.tops, strict=False)
            if target in matching[card]
        ]

    def free_matches(self, *distances: int) -> list[tuple[Card, Card]]:
        """Those that touch no sweeper."""
        return [pair for pair in self.matches(*distances) if self.sweeper not in map(rank_of, pair)]

    @property
    def leaps(self) -> list[tuple[Card, Card]]:
        return self.free_matches(*self.position.rules.reaches[1:])

    @property
    def slides(self) -> list[tuple[Card, Card]]:
        return self.free_matches(1)

    @property
    def near_leaps(self) -> list[tuple[Card, Card]]:
        return self.free_matches(self.position.rules.reaches[1] + 1)

    @property
    def sweeps(self) -> list[tuple[Card, Card]]:
        slides = self.matches(1)
        return [
            (card, target) for card, target in slides if card in self.sweepers and target not in self.sweepers
        ]

    @property
    def coverable(self) -> tuple[Card, ...]:
        targets = {target for _, target in self.matches(*self.position.rules.reaches)}
        return tuple(card for card in self.tops[:FRONT] if card in targets)

    @property
    def places_behind(self) -> int:
        return sum(len(self.tops) - 1 - self.tops.index(card) for card in self.sweepers)

    @property
    def habits(self) -> Habits:
        swept_suits = set(map(suit_of, self.sweepers))
        return Habits(
            sweepers=len(self.sweepers),
            places_behind=self.places_behind,
            unswept=sum(suit_of(card) not in swept_suits for card in self.tops),
            coverable=len(self.coverable),
            leaps=len(self.leaps),
            slides=len(self.slides),
            near_leaps=len(self.near_leaps),
            sweeps=len(self.sweeps),
        )

    @property
    def merit(self) -> int:
        return sum(count * weight for count, weight in zip(self.habits, weights(), strict=True))
