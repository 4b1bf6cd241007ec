"""A game is a deck and a list of moves. Everything else is replayed from those."""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, Self

from app.rules.cards import Deck
from app.rules.deals import numbered_deck
from app.rules.errors import IllegalMove
from app.rules.notation import read_cards, read_move
from app.rules.position import Move, Position
from app.rules.rule_sets import RuleSet

Status = Literal["playing", "won", "stuck"]


@dataclass(frozen=True)
class Deal:
    """Cards under a rule set. Typed cards have no number."""

    rules: RuleSet
    deck: Deck
    number: int | None = None

    @classmethod
    def numbered(cls, rules: RuleSet, number: int) -> Self:
        return cls(rules, numbered_deck(number), number)

    @classmethod
    def typed(cls, rules: RuleSet, text: str) -> Self:
        return cls(rules, rules.check_deck(read_cards(text)))


@dataclass(frozen=True)
class Game:
    deal: Deal
    moves: tuple[Move, ...] = ()
    undone: tuple[Move, ...] = ()  # The next to redo comes first.

    @cached_property
    def position(self) -> Position:
        return self.position_after(len(self.moves))

    @property
    def status(self) -> Status:
        if self.position.moves:
            return "playing"
        return "won" if self.position.won else "stuck"

    def position_after(self, move_count: int) -> Position:
        return _replay(self.deal.rules, self.deal.deck, self.moves[:move_count])

    def play(self, text: str) -> Self:
        move = self.position.as_listed(read_move(text))
        _replay(self.deal.rules, self.deal.deck, (*self.moves, move))  # Raises if it is illegal.
        undone = self.undone[1:] if self.undone[:1] == (move,) else ()
        return replace(self, moves=(*self.moves, move), undone=undone)

    def undo(self) -> Self:
        return self.rewind(len(self.moves) - 1)

    def redo(self) -> Self:
        if not self.undone:
            raise IllegalMove("There is nothing to redo.")
        return self.play(self.undone[0])

    def rewind(self, move_count: int) -> Self:
        """Undoes all but the first `move_count` moves."""
        if not 0 <= move_count < len(self.moves):
            raise IllegalMove("There is nothing to undo.")
        return replace(self, moves=self.moves[:move_count], undone=self.moves[move_count:] + self.undone)


# Each request replays its game, which with this cache costs one step.
@lru_cache(maxsize=2048)
def _replay(rules: RuleSet, deck: Deck, moves: tuple[Move, ...]) -> Position:
    return _replay(rules, deck, moves[:-1]).after(moves[-1]) if moves else rules.start(deck)
