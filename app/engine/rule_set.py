"""A rule set: a family's classic game, or one of its house rules. Its name is part of every link to it."""

from dataclasses import dataclass, field
from typing import Protocol

from propcache import cached_property

from app.engine.cards import Deck
from app.engine.errors import Unreadable
from app.engine.family import Family
from app.engine.position import Position, Table
from app.engine.reason import Reason
from app.engine.strategies import Strategies


class Options(Protocol):
    """What a family lets a house rule vary."""

    def start(self, deck: Deck) -> Position: ...


@dataclass(frozen=True, eq=False)
class RuleSet:
    name: str
    title: str
    options: Options
    strategies: Strategies = field(default_factory=Strategies)

    def start(self, deck: Deck) -> Position:
        return self.options.start(deck)

    @cached_property
    def family(self) -> Family:
        return self.start(()).family

    @property
    def is_house_rule(self) -> bool:
        return self.name != self.family.name

    @cached_property
    def first_score(self) -> int:
        """Of a whole deck, before any move."""
        return self.start(self.family.deck).score

    @cached_property
    def has_stock(self) -> bool:
        return self._first_table.stock > 0

    @cached_property
    def hides_cards(self) -> bool:
        return len(self._first_table.face_up) < len(self.family.deck)

    def check_deck(self, deck: Deck) -> Deck:
        """Any cards can be played face up, but a game that hides some takes the whole deck."""
        whole = self.family.deck
        if not deck:
            raise Unreadable(Reason("no_cards"))
        if len(deck) == len(whole) and set(deck) == set(whole):
            return deck
        if strangers := [card for card in deck if card not in whole]:
            raise Unreadable(Reason("not_in_the_deck", card=strangers[0], title=self.title))
        if self.hides_cards and (missing := [card for card in whole if card not in deck]):
            raise Unreadable(Reason("cards_missing", title=self.title, given=len(deck), missing=missing))
        return deck

    @property
    def _first_table(self) -> Table:
        return self.start(self.family.deck).table
