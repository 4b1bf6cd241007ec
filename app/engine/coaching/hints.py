"""Hints: the move that gives a person the best chance, among those proved to give nothing away."""

from contextlib import suppress
from dataclasses import dataclass, replace

from app.engine.coaching.model_player import ModelPlayer, PractisedPlayer, player_at
from app.engine.errors import IllegalMove
from app.engine.game import Game
from app.engine.position import Move, Position
from app.engine.reason import Reason
from app.engine.solving.clock import search_time
from app.engine.solving.solver import Solution, Solver, Verdict, replayed, solve

# A good move is soon proved. These limit the wait for bad ones, which can take very long to refute.
_SECONDS_FOR_A_MOVE = 0.04
_SECONDS_FOR_ALL_MOVES = 0.2


@dataclass(frozen=True)
class Hint:
    verdict: Verdict
    move: Move | None  # None when the game is over.
    reason: Reason | None
    chance: float | None  # Of the position, where a practised player gives one.
    sweeper: str | None
    solution: Solution | None  # It begins with the move. None if the hidden cards were left unseen.
    plan: tuple[Move, ...]  # The whole game from its start, to be passed in with the next request.


def hint(
    game: Game, plan: tuple[Move, ...], seconds: float, sweeper: str | None = None, *, peek: bool = True
) -> Hint:
    """`plan` is that of the last hint, and need no longer fit: with it, no hint does worse than the last.

    Without `peek` the stock's order is not used, except in a family that has only the solver.
    """
    player, position = player_at(game, sweeper), game.position
    sweeper = player.sweeper if player else None
    if game.outcome.is_over:
        won = game.outcome.won
        chance = float(won) if isinstance(player, PractisedPlayer) else None
        return Hint("winnable" if won else "lost", None, None, chance, sweeper, None, game.moves)
    chance = player.chance() if isinstance(player, PractisedPlayer) else None
    if player and position.table.stock and not peek:
        move = player.ranked_moves()[0]
        return Hint("unknown", move, player.reason_for(move), chance, sweeper, None, plan)
    solution = _solved(game, plan, seconds)
    if player and solution.verdict != "unknown":
        solution = _kindest(position, player.ranked_moves(), solution, min(seconds, _SECONDS_FOR_ALL_MOVES))
    move = solution.moves[0]
    reason = _reason_for(position, player, move)
    return Hint(solution.verdict, move, reason, chance, sweeper, solution, game.moves + solution.moves)


def _solved(game: Game, plan: tuple[Move, ...], seconds: float) -> Solution:
    made = len(game.moves)
    if plan[:made] == game.moves:
        with suppress(IllegalMove):
            return solve(game.position, seconds, to_beat=plan[made:])
    return solve(game.position, seconds)


def _kindest(position: Position, ranked: tuple[Move, ...], solution: Solution, seconds: float) -> Solution:
    """A line as good as the solution, which begins with the first of the ranked moves that allows one."""
    solver, deadline = Solver(position), search_time() + seconds
    for move in ranked[: ranked.index(solution.moves[0])]:
        after, turn_ends = position.after(move), min(deadline, search_time() + _SECONDS_FOR_A_MOVE)
        known = solver.settle(after, solver.unsearched(after), solution.score, turn_ends)
        if known.score <= solution.score:
            known = replayed(after, known)
            return replace(solution, score=known.score, moves=(move, *known.moves))
    return solution


def _reason_for(position: Position, player: ModelPlayer | None, move: Move) -> Reason:
    if player is None:
        return Reason("best_line", cards=())
    if position.table.stock and move != player.ranked_moves()[0]:
        return Reason("sees_stock", cards=())
    return player.reason_for(move)
