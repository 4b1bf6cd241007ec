"""A lesson is a stretch of a real deal, which puts one more rule of thumb in force."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from propcache import cached_property

from app.engine.cards import Card, Deck
from app.engine.coaching.rules_of_thumb import Advice, RulesOfThumb, advice, broken_rule, played_by
from app.engine.game import Deal, Game
from app.engine.position import Move
from app.engine.purpose import Purpose


class Slip(NamedTuple):
    kept: int  # How many moves came before it.
    rule: str | None  # None for a move that keeps the rules, but is not a guided lesson's.


@dataclass(frozen=True)
class Lesson:
    name: str
    source: Deal
    rules: RulesOfThumb  # All of its course's.
    up_to: str | None = None  # The last rule in force. With none, the lesson shows each move of one line.
    moves: int | None = None  # To pass, unless that takes a win.
    strategy: str = ""
    shows_how: bool = False  # Says how each move is made, rather than why.

    @cached_property
    def game(self) -> Game:
        """The game to play. Its cards have no number, so that it is never taken for a game of that deal."""
        return Game(Deal(self.source.rules, self._cards()), purpose=Purpose("lesson", self.name))

    def _cards(self) -> Deck:
        return self.source.deck

    @property
    def is_guided(self) -> bool:
        return self.up_to is None

    def advice(self, game: Game) -> Advice:
        return advice(self.rules, game.position, self.strategy)

    def first_slip(self, game: Game) -> Slip | None:
        for kept, move in enumerate(game.moves[: self.moves]):
            if self.is_guided and move == self._line[kept]:
                continue
            rule = broken_rule(self._rules_in_force, game.position_after(kept), move, self.strategy)
            if rule or self.is_guided:
                return Slip(kept, rule)
        return None

    def is_passed(self, game: Game) -> bool:
        is_far_enough = self.moves is not None and (len(game.moves) >= self.moves or game.outcome.is_over)
        return game.outcome.won or (is_far_enough and self.first_slip(game) is None)

    @cached_property
    def _line(self) -> tuple[Move, ...]:
        return played_by(self.rules, self.game.position, self.strategy)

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
