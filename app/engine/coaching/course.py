"""A game's course: three ideas that do most of the work, their lessons, and some finer points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from pkgutil import resolve_name
from typing import NamedTuple

from app.engine.coaching.lessons import Lesson, Quiz
from app.engine.coaching.rules_of_thumb import RulesOfThumb, broken_rule, played_by, point_of
from app.engine.game import Game
from app.engine.position import Move, Position
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet


class Tip(NamedTuple):
    idea: str
    score: int  # Of the same cards, played by this idea and those before it.
    strategy: str


@dataclass(frozen=True)
class Course:
    ideas: RulesOfThumb  # In the order of their worth.
    rules: RulesOfThumb  # The same, in the order in which to apply them.
    lessons: Sequence[Lesson]
    finer_points: Sequence[Lesson | Quiz]
    strategies: Callable[[Position], Sequence[str]] = lambda _position: [""]  # The most promising first.

    def up_to(self, count: int) -> RulesOfThumb:
        """The rules of a player who knows the first so many ideas."""
        return [rule for rule in self.rules if rule in self.ideas[:count]]

    def tip(self, game: Game) -> Tip | None:
        """The first idea that the game did not follow."""
        start = game.position_after(0)
        strategies = self.strategies(start)
        for count, idea in enumerate(self.ideas, 1):
            if not any(self._follows(game, count, strategy) for strategy in strategies):
                line = played_by(self.up_to(count), start, strategies[0])
                return Tip(idea.name, Game(game.deal, line).outcome.score, strategies[0])
        return None

    def _follows(self, game: Game, count: int, strategy: str) -> bool:
        """Whether it kept the last of so many ideas. A move that all the ideas allow is never a lapse."""
        idea, known, lapses = self.ideas[count - 1], self.up_to(count), 0
        for made in reversed(range(len(game.moves))):  # A lapse in the ending is then found at once.
            at = game.position_after(made), game.moves[made], strategy
            lapses += broken_rule(known, *at) == idea.name and broken_rule(self.rules, *at) is not None
            if lapses > idea.tolerance * len(game.moves):
                return False
        return True


@cache
def course_of(rules: RuleSet) -> Course | None:
    """Only a classic game has one."""
    maker = rules.family.course
    return resolve_name(maker)(rules) if maker and not rules.is_house_rule else None


def in_course_words(game: Game, move: Move, strategy: str | None, reason: Reason | str) -> Reason | str:
    """Why to play a move: the idea that it follows, or else that it is an exception, and `reason`."""
    if (course := course_of(game.deal.rules)) is None:
        return reason
    if rule := idea_broken(game, move, strategy):
        return Reason("exception", rule=rule, why=reason, family=game.family)
    return point_of(course.rules, game.position, move, strategy or "")


def idea_broken(game: Game, move: Move, strategy: str | None) -> str | None:
    course = course_of(game.deal.rules)
    return broken_rule(course.rules, game.position, move, strategy or "") if course else None
