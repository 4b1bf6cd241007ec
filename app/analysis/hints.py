"""Hints that keep to one line, so that following them reaches the score that they promise."""

from contextlib import suppress
from dataclasses import dataclass

from app.analysis.solver import Verdict, solve
from app.game import Game
from app.rules.errors import IllegalMove
from app.rules.position import Move


@dataclass(frozen=True)
class Hint:
    verdict: Verdict
    move: Move | None  # None when the game is over.
    score: int
    proved: bool
    plan: tuple[Move, ...]  # The whole game from its start, to be passed in with the next request.


def hint(game: Game, plan: tuple[Move, ...], seconds: float) -> Hint:
    """The next move of the best line known. `plan` is that of the last hint, and need no longer fit."""
    if game.outcome.is_over:
        return Hint("winnable" if game.outcome.won else "lost", None, game.outcome.score, True, game.moves)
    made = len(game.moves)
    solution = None
    if plan[:made] == game.moves:
        with suppress(IllegalMove):
            solution = solve(game.position, seconds, to_beat=plan[made:])
    solution = solution or solve(game.position, seconds)
    line = solution.moves
    return Hint(solution.verdict, line[0], solution.score, solution.proved, game.moves + line)
