"""The rules of thumb that the course teaches. They need no kernel, and see only what a player sees."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, Generic, NamedTuple, TypeVar

from app.engine.position import Move, Position

Seen = TypeVar("Seen", bound=Position)


class Rule(NamedTuple, Generic[Seen]):
    name: str
    cost: Callable[[Seen, Move, str], int]  # Given the sweeper rank, if the family has one. Lower is better.
    # Whether a move that the rule prefers shows its point, rather than being the least bad.
    is_shown_by: Callable[[Seen, Move, str], bool] = lambda _position, _move, _sweeper: True


Rules = Sequence[Rule[Any]]


class Choice(NamedTuple):
    move: Move
    rule: str | None  # The last that it took to choose, of those whose point the move shows.


def choice(rules: Rules, position: Position, sweeper: str) -> Choice:
    """Each rule in turn narrows the moves."""
    moves, deciding = position.moves, []
    for rule in rules:
        if len(kept := _best_by(rule, position, moves, sweeper)) < len(moves):
            moves = kept
            deciding.append(rule)
    shown = (rule.name for rule in reversed(deciding) if rule.is_shown_by(position, moves[0], sweeper))
    return Choice(moves[0], next(shown, None))


def broken_rule(rules: Rules, position: Position, move: Move, sweeper: str) -> str | None:
    moves = position.moves
    for rule in rules:
        if move not in (moves := _best_by(rule, position, moves, sweeper)):
            return rule.name
    return None


def played_by(rules: Rules, position: Position, sweeper: str) -> tuple[Move, ...]:
    line = []
    while position.moves:
        line.append(choice(rules, position, sweeper).move)
        position = position.after(line[-1])
    return tuple(line)


@lru_cache(maxsize=4096)
def best_score(position: Position) -> int:
    """Works out an ending. Only for a few cards, none of them hidden."""
    return min((best_score(position.after(move)) for move in position.moves), default=position.score)


def _best_by(rule: Rule[Any], position: Position, moves: tuple[Move, ...], sweeper: str) -> tuple[Move, ...]:
    if len(moves) == 1:
        return moves
    costs = [rule.cost(position, move, sweeper) for move in moves]
    least = min(costs)
    return tuple(move for move, cost in zip(moves, costs, strict=True) if cost == least)
