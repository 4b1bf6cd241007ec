"""The rules of thumb that the course teaches. They need no kernel, and see only what a player sees."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from app.engine.position import Move, Position
from app.engine.reason import Reason

AnyPosition = TypeVar("AnyPosition", bound=Position)


class RuleOfThumb(NamedTuple, Generic[AnyPosition]):
    name: str
    cost: Callable[[AnyPosition, Move, str], int]  # Given the strategy, if any. Lower is better.
    # True if a move that the rule prefers shows its point, rather than being the least bad; or a Reason
    # that makes the point on the cards.
    point: Callable[[AnyPosition, Move, str], Reason | bool | None] = lambda _position, _move, _strategy: True


RulesOfThumb = Sequence[RuleOfThumb[Any]]


class Advice(NamedTuple):
    move: Move
    rule: str | None  # The last that it took to choose, of those whose point the move shows.
    point: Reason | None = None  # Where that rule has more to say than its usual words.


def advice(rules: RulesOfThumb, position: Position, strategy: str) -> Advice:
    """The move that the rules pick, as each in turn narrows the choice."""
    moves, deciding = position.moves, []
    for rule in rules:
        if len(kept := _best_by(rule, position, moves, strategy)) < len(moves):
            moves = kept
            deciding.append(rule)
    for rule in reversed(deciding):
        if point := rule.point(position, moves[0], strategy):
            return Advice(moves[0], rule.name, point if isinstance(point, Reason) else None)
    return Advice(moves[0], None)


def broken_rule(rules: RulesOfThumb, position: Position, move: Move, strategy: str) -> str | None:
    """The first rule that prefers another move, if any does."""
    moves = position.moves
    for rule in rules:
        if move not in (moves := _best_by(rule, position, moves, strategy)):
            return rule.name
    return None


def played_by(rules: RulesOfThumb, position: Position, strategy: str) -> tuple[Move, ...]:
    """The moves of a game that follows the rules to its end."""
    line = []
    while position.moves:
        line.append(advice(rules, position, strategy).move)
        position = position.after(line[-1])
    return tuple(line)


@lru_cache(maxsize=4096)
def best_score(position: Position) -> int:
    """Works out an ending. Only for a few cards, none of them hidden."""
    return min((best_score(position.after(move)) for move in position.moves), default=position.score)


def _best_by(
    rule: RuleOfThumb[Any], position: Position, moves: tuple[Move, ...], strategy: str
) -> tuple[Move, ...]:
    if len(moves) == 1:
        return moves
    costs = [rule.cost(position, move, strategy) for move in moves]
    least = min(costs)
    return tuple(move for move, cost in zip(moves, costs, strict=True) if cost == least)
