"""A game's course: three ideas that do most of the work, their lessons, and some finer points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pkgutil import resolve_name
from typing import NamedTuple

from app.engine.coaching.lessons import Lesson, Quiz
from app.engine.coaching.rules_of_thumb import RulesOfThumb, broken_rule, point_of, scored_by
from app.engine.game import Deal, Game
from app.engine.position import Move
from app.engine.reason import Reason
from app.engine.rule_set import RuleSet


class Tip(NamedTuple):
    idea: str
    score: int  # What the same cards score when played by this idea and those before it.
    strategy: str


@dataclass(frozen=True, eq=False)
class Course:
    ideas: RulesOfThumb  # The most useful first.
    rules: RulesOfThumb  # The same, in the order in which to apply them.
    lessons: Sequence[Lesson]
    finer_points: Sequence[Lesson | Quiz]
    # The strategy that a game's moves fit best. For a game with no moves, the one to recommend.
    strategy_of: Callable[[Game], str] = lambda _game: ""

    def up_to(self, count: int) -> RulesOfThumb:
        """The rules of a player who knows only the first `count` ideas."""
        return [rule for rule in self.rules if rule in self.ideas[:count]]

    def tip(self, game: Game) -> Tip | None:
        """The first idea that the game did not follow."""
        strategy = self.strategy_of(game)
        for count in range(1, len(self.ideas) + 1):
            if not self._follows(game, count, strategy):
                return _tip(self, count, game.deal)
        return None

    def _follows(self, game: Game, count: int, strategy: str) -> bool:
        """Whether the game followed idea number `count`. A move that the whole course allows is no lapse."""
        idea, known, lapses = self.ideas[count - 1], self.up_to(count), 0
        for made in reversed(range(len(game.moves))):  # A lapse in the ending is then found at once.
            at = game.position_after(made), game.moves[made], strategy
            lapses += broken_rule(known, *at) == idea.name and broken_rule(self.rules, *at) is not None
            if lapses > idea.tolerance * len(game.moves):
                return False
        return True


@lru_cache(maxsize=4096)  # Many players have the same daily or graded deal.
def _tip(course: Course, count: int, deal: Deal) -> Tip:
    start = Game(deal)
    strategy = course.strategy_of(start)
    score = scored_by(course.up_to(count), start.position, strategy)
    return Tip(course.ideas[count - 1].name, score, strategy)


@cache
def course_of(rules: RuleSet) -> Course | None:
    """Only a classic game has one."""
    maker = rules.family.course
    return resolve_name(maker)(rules) if maker and not rules.is_house_rule else None


def in_course_words(game: Game, move: Move, strategy: str | None, reason: Reason | str) -> Reason | str:
    """Names the idea that the move follows. If it breaks one, calls it an exception and gives `reason`."""
    if (course := course_of(game.deal.rules)) is None:
        return reason
    if rule := idea_broken(game, move, strategy):
        return Reason("exception", rule=rule, why=reason, family=game.family)
    return point_of(course.rules, game.position, move, strategy or "")


def idea_broken(game: Game, move: Move, strategy: str | None) -> str | None:
    course = course_of(game.deal.rules)
    return broken_rule(course.rules, game.position, move, strategy or "") if course else None
