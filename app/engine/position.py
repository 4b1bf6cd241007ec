"""The contract that every game's positions keep."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass
from itertools import chain
from typing import ClassVar, Self, TypeAlias

from propcache import cached_property

from app.engine.cards import FACE_DOWN, Card
from app.engine.errors import IllegalMove
from app.engine.family import Family, Outcome
from app.engine.reason import Reason

# "7H-7S", "KD", "7H-3" or "deal". Moves name cards, not places, so they mean the same on a changed table.
Move: TypeAlias = str
Line: TypeAlias = tuple[Move, ...]  # Moves that follow one another.
Pile: TypeAlias = tuple[Card, ...]

DEAL: Move = "deal"


def move_ends(move: Move) -> tuple[Card, str]:
    """The card that moves, and the card or pile number that it goes to ("" for a lone king)."""
    card, _, target = move.partition("-")
    return card, target


def before_dealing(line: Line) -> Line:
    """The start of the line, which turns up no card."""
    return line[: line.index(DEAL)] if DEAL in line else line


def named_in(moves: tuple[Move, ...]) -> set[str]:
    """The cards and pile numbers that any of the moves names."""
    return {end for move in moves for end in move_ends(move)}


@dataclass(frozen=True)
class Table:
    """All that a player may see. Piles list their bottom card first; the stock is only a count."""

    piles: tuple[Pile, ...]
    stock: int = 0
    reserve: tuple[Card, ...] = ()
    discards: tuple[Card, ...] = ()

    @cached_property
    def face_up(self) -> frozenset[Card]:
        return frozenset(chain(*self.piles, self.reserve, self.discards)) - {FACE_DOWN}


class Position(ABC):
    """Immutable and hashable. The game is over exactly when `moves` is empty."""

    family: ClassVar[Family]

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        """Every legal move. A won game has none, even with cards still in the stock."""
        return () if self.is_won else self._legal_moves()

    @property
    def is_won(self) -> bool:
        return self.score == self.family.winning_score

    @property
    def key(self) -> Hashable:
        """Equal for positions of one deal that have the same future, however they were reached."""
        return self

    @cached_property
    def outcome(self) -> Outcome:
        return self.family.outcome(self.score, can_move=bool(self.moves))

    def after(self, move: Move) -> Self:
        if move not in self.moves:
            raise IllegalMove(self._why_not(move) if self.moves else Reason("game_over"), self.family)
        return self._make(move)

    def as_listed(self, move: Move) -> Move:
        """The move as `moves` would list it, where the rules allow more than one spelling."""
        return move

    @property
    @abstractmethod
    def score(self) -> int:
        """Lower is better."""

    @property
    @abstractmethod
    def table(self) -> Table: ...

    @abstractmethod
    def _legal_moves(self) -> tuple[Move, ...]: ...

    @abstractmethod
    def _make(self, move: Move) -> Self: ...

    @abstractmethod
    def _why_not(self, move: Move) -> Reason:
        """Explains a move that is not in `moves`."""
