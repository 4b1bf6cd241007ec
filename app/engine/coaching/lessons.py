"""A lesson is a stretch of a game that must be played by some rules of thumb."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from propcache import cached_property

from app.engine.cards import Card, Deck
from app.engine.coaching.rules_of_thumb import RulesOfThumb, allowed, broken_rule, played_by
from app.engine.game import Deal, Game
from app.engine.position import Line


class Slip(NamedTuple):
    kept: int  # How many moves came before it.
    rule: str


@dataclass(frozen=True)
class Lesson:
    name: str
    source: Deal
    rules: RulesOfThumb
    moves: int | None = None  # How many moves pass the lesson. None if only a win passes it.
    strategy: str = ""
    shows_how: bool = False  # It shows each move, and says how to make it.
    opening: int = 0  # How many moves the rules make before the player takes over.

    @cached_property
    def game(self) -> Game:
        """The game to play. Its cards have no number, so that it is never taken for a game of that deal."""
        deal = Deal(self.source.rules, self.source.deck)
        moves = played_by(self.rules, Game(deal).position, self.strategy) if self.opening else ()
        return Game(deal, moves[: self.opening])

    def allowed(self, game: Game) -> Line:
        return allowed(self.rules, game.position, self.strategy)

    def task(self, game: Game) -> str | None:
        """The rule to ask the player to follow next. None if no allowed move would practise the lesson."""
        for rule in self.rules:
            if rule.is_the_only_rule(game.position):
                return rule.name
            if rule.name == self.name:
                can_be_done = any(
                    rule.point(game.position, move, self.strategy) for move in self.allowed(game)
                )
                return self.name if can_be_done else None
        return self.name

    def first_slip(self, game: Game) -> Slip | None:
        for kept, move in enumerate(game.moves[self.opening : self.moves], self.opening):
            if rule := broken_rule(self.rules, game.position_after(kept), move, self.strategy):
                return Slip(kept, rule)
        return None

    def is_passed(self, game: Game) -> bool:
        is_far_enough = self.moves is not None and (len(game.moves) >= self.moves or game.outcome.is_over)
        return game.outcome.won or (is_far_enough and self.first_slip(game) is None)


@dataclass(frozen=True)
class Quiz:
    """A lesson with no moves: for each deal, choose a strategy by tapping a card."""

    name: str
    deals: tuple[Deal, ...]
    answer_of: Callable[[Card], str]
    good_answers: Callable[[Deck], list[str]]  # The best first.
