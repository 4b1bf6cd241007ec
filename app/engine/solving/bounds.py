"""What is known of a position's best score, and the contract for searches that find out more."""

from collections.abc import Iterator
from typing import NamedTuple, Protocol, TypeVar

from app.engine.position import Move, Position

Searched = TypeVar("Searched", bound=Position, contravariant=True)


class Bounds(NamedTuple):
    floor: int  # Proved: no line scores less.
    score: int  # Found: `moves` scores this.
    moves: tuple[Move, ...] = ()

    @property
    def exact(self) -> bool:
        return self.floor >= self.score

    def settles(self, goal: int) -> bool:
        """Whether it is known if the goal can be reached."""
        return self.score <= goal or self.floor > goal


class FamilySearch(Protocol[Searched]):
    """Searches the positions of one deal, and remembers results that speed up later searches."""

    def narrow(self, position: Searched, known: Bounds, goal: int) -> Iterator[Bounds]:
        """Yields what it knows after each short spell of work, until the caller has had enough.

        The caller must stop once the goal is settled.
        """
