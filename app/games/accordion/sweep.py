"""A row as the course teaches a player to see it: sweepers, stranded piles and safe moves."""

from propcache import cached_property

from app.engine.cards import Card, Deck, rank_of
from app.engine.position import Move, move_ends
from app.games.accordion.rules import Accordion


class Sweep:
    def __init__(self, position: Accordion, sweeper: str) -> None:
        self.position, self.sweeper, self.tops = position, sweeper, position.tops
        self.sweepers = tuple(card for card in self.tops if rank_of(card) == sweeper)
        self._after: dict[Move, Sweep] = {}

    def after(self, move: Move) -> "Sweep":
        if move not in self._after:
            self._after[move] = Sweep(self.position.after(move), self.sweeper)
        return self._after[move]

    @cached_property
    def stranded(self) -> Deck:
        """The piles to the right of a sweeper, which it cannot collect."""
        behind = self.tops[self.tops.index(self.sweepers[0]) :] if self.sweepers else ()
        return tuple(card for card in behind if card not in self.sweepers)

    def sweepers_before(self, card: Card) -> Deck:
        return tuple(each for each in self.sweepers if self.tops.index(each) < self.tops.index(card))

    def passed_by(self, move: Move) -> Deck:
        """The piles that a move leaps over. A slide has none."""
        source, target = map(self.tops.index, move_ends(move))
        return self.tops[target + 1 : source]

    def covers_a_sweeper(self, move: Move) -> bool:
        return move_ends(move)[1] in self.sweepers

    def leaps_a_sweeper(self, move: Move) -> bool:
        return move_ends(move)[0] in self.sweepers and bool(self.passed_by(move))

    @cached_property
    def safe_moves(self) -> tuple[Move, ...]:
        """Those that neither cover a sweeper nor make one leap, from right to left."""
        moves = reversed(self.position.moves)
        return tuple(
            move for move in moves if not self.covers_a_sweeper(move) and not self.leaps_a_sweeper(move)
        )

    def depth(self, move: Move) -> int:
        """How many sweepers lie before the stranded pile that the move takes or collects, or else 0."""
        card, target = move_ends(move)
        return (
            0
            if target in self.sweepers
            else len(self.sweepers_before(target if card in self.sweepers else card))
        )

    def bridged_by(self, move: Move) -> Move | None:
        """The new move that this one gives to a stranded pile, unless a safe move has a greater `depth`."""
        after = self.after(move)
        deepest = max(map(after.depth, after.safe_moves), default=0)
        new = (each for each in after.safe_moves if each not in self.position.moves)
        return next((each for each in new if after.depth(each) == deepest > 0), None)
