"""A lesson is a stretch of a game, which puts one more rule of thumb in force."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from propcache import cached_property

from app.engine.cards import Card, Deck
from app.engine.coaching.rules_of_thumb import Advice, RulesOfThumb, advice, broken_rule, played_by
from app.engine.game import Deal, Game
from app.engine.position import Move, Position, move_ends
from app.engine.purpose import Purpose


class Slip(NamedTuple):
    kept: int  # How many moves came before it.
    rule: str | None  # None for a move that keeps the rules, but is not a guided lesson's.
    instead: Move


@dataclass(frozen=True)
class Lesson:
    name: str
    source: Deal
    rules: RulesOfThumb  # All of its course's.
    up_to: str | None = None  # The last rule in force. With none, the lesson shows each move of one line.
    moves: int | None = None  # To pass, unless that takes a win.
    strategy: str = ""
    shows_how: bool = False  # Says how each move is made, rather than why.
    opening: int = 0  # How many moves the rules make before the player takes over.

    @cached_property
    def game(self) -> Game:
        """The game to play. Its cards have no number, so that it is never taken for a game of that deal."""
        deal = Deal(self.source.rules, self.source.deck)
        moves = played_by(self.rules, Game(deal).position, self.strategy) if self.opening else ()
        return Game(deal, moves[: self.opening], purpose=Purpose("lesson", self.name))

    def is_guided(self, made: int) -> bool:
        """Whether the lesson shows the move that follows so many."""
        return self.up_to is None or made < self.opening

    def advice(self, game: Game) -> Advice:
        return advice(self.rules, game.position, self.strategy)

    def first_slip(self, game: Game) -> Slip | None:
        for kept, move in enumerate(game.moves[: self.moves]):
            position = game.position_after(kept)
            rules = self.rules if self.is_guided(kept) else self._rules_in_force
            rule = broken_rule(rules, position, move, self.strategy)
            if rule or self.is_guided(kept):
                advised = advice(self.rules, position, self.strategy).move
                if move != advised:
                    instead = advised if self.is_guided(kept) else self._nearest_to(position, move) or advised
                    return Slip(kept, rule, instead)
        return None

    def is_passed(self, game: Game) -> bool:
        is_far_enough = self.moves is not None and (len(game.moves) >= self.moves or game.outcome.is_over)
        return game.outcome.won or (is_far_enough and self.first_slip(game) is None)

    def _nearest_to(self, position: Position, move: Move) -> Move | None:
        """A move of the same card that keeps the rules."""
        others = (other for other in position.moves if move_ends(other)[0] == move_ends(move)[0])
        rules = self._rules_in_force
        return next(
            (other for other in others if not broken_rule(rules, position, other, self.strategy)), None
        )

    @property
    def _rules_in_force(self) -> RulesOfThumb:
        names = [rule.name for rule in self.rules]
        return self.rules[: names.index(self.up_to) + 1] if self.up_to else self.rules


@dataclass(frozen=True)
class Quiz:
    """A lesson with no moves: for each deal, choose a strategy by tapping a card."""

    name: str
    deals: tuple[Deal, ...]
    answer_of: Callable[[Card], str]
    good_answers: Callable[[Deck], list[str]]  # The best first.


Course: TypeAlias = tuple[Lesson | Quiz, ...]
