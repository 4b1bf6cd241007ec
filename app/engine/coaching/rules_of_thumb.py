"""The rules of thumb that the course teaches. They need no kernel, and see only what a player sees."""

from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter
from threading import Lock
from typing import Any, Generic, NamedTuple, TypeVar

from cachetools import LRUCache, cached

from app.engine.position import Line, Move, Position
from app.engine.reason import Reason

AnyPosition = TypeVar("AnyPosition", bound=Position)


class RuleOfThumb(NamedTuple, Generic[AnyPosition]):
    """Its functions are given the player's strategy, if the game has one."""

    name: str
    cost: Callable[[AnyPosition, Move, str], Any]  # The rule allows the moves that cost least.
    # Whether an allowed move does what the rule is for, and is not just the least bad. A Reason says how.
    point: Callable[[AnyPosition, Move, str], Reason | bool] = lambda _position, _move, _strategy: True
    is_the_only_rule: Callable[[AnyPosition], bool] = lambda _position: False  # If so, skip the rest.
    tolerance: float = 0  # The share of a game's moves that may break it, in a game that still follows it.


RulesOfThumb = Sequence[RuleOfThumb[Any]]


def allowed(rules: RulesOfThumb, position: Position, strategy: str) -> Line:
    """The moves that are left when each rule in turn has narrowed the choice."""
    return [position.moves, *(moves for _, moves in _narrowing(rules, position, strategy))][-1]


def broken_rule(rules: RulesOfThumb, position: Position, move: Move, strategy: str) -> str | None:
    """The first rule that prefers another move, if any does."""
    return next(
        (rule.name for rule, moves in _narrowing(rules, position, strategy) if move not in moves), None
    )


def point_of(rules: RulesOfThumb, position: Position, move: Move, strategy: str) -> Reason:
    """What is right about an allowed move, by the last rule that has something to say for it."""
    for rule, _ in reversed(list(_narrowing(rules, position, strategy))):
        if point := rule.point(position, move, strategy):
            return (
                point
                if isinstance(point, Reason)
                else Reason("keeps_rule", rule=rule.name, family=position.family)
            )
    return Reason("least_bad")


def played_by(rules: RulesOfThumb, position: Position, strategy: str) -> Line:
    """The moves of a game that follows the rules to its end."""
    return _played_out(rules, position, strategy)[0]


def scored_by(rules: RulesOfThumb, position: Position, strategy: str) -> int:
    """The score of that game."""
    return _played_out(rules, position, strategy)[1].score


def _played_out(rules: RulesOfThumb, position: Position, strategy: str) -> tuple[Line, Position]:
    line = []
    while position.moves:
        line.append(allowed(rules, position, strategy)[0])
        position = position.after(line[-1])
    return tuple(line), position


@cached(LRUCache(4096), key=attrgetter("key"), lock=Lock())  # Many lines reach the same position.
def best_score(position: Position) -> int:
    """Works out an ending of a classic game. Only for a few cards, none of them hidden."""
    return min((best_score(position.after(move)) for move in position.moves), default=position.score)


def _narrowing(
    rules: RulesOfThumb, position: Position, strategy: str
) -> Iterator[tuple[RuleOfThumb[Any], Line]]:
    moves = position.moves
    for rule in rules:
        if len(moves) > 1:
            costs = [rule.cost(position, move, strategy) for move in moves]
            least = min(costs)
            moves = tuple(move for move, cost in zip(moves, costs, strict=True) if cost == least)
        yield rule, moves
        if rule.is_the_only_rule(position):
            return
