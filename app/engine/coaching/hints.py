"""Hints: the crowd's best move, among those that the solver proves to keep the best score possible."""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace

from app.engine.coaching.course import idea_broken
from app.engine.coaching.model_player import ModelPlayer, PractisedPlayer, player_at
from app.engine.errors import IllegalMove
from app.engine.game import Deal, Game
from app.engine.position import Move, Position
from app.engine.reason import Reason
from app.engine.solving.clock import search_time
from app.engine.solving.solver import Solution, Solver, Verdict, replayed, solve

# Proving a move good is quick, but proving it bad can take very long, so each proof has a limit.
_SECONDS_FOR_A_MOVE = 0.04
_SECONDS_FOR_ALL_MOVES = 0.2
_GUESSES = 9  # Shuffles of the unseen cards, in a game with no model player.


@dataclass(frozen=True)
class Hint:
    verdict: Verdict
    move: Move | None  # None when the game is over.
    reason: Reason | None
    chance: float | None  # Of a win from this position. None under a rule set that has no crowd.
    strategy: str | None
    solution: Solution | None  # It begins with the move. None if the hidden cards were left unseen.
    plan: tuple[Move, ...]  # The whole game from its start, to be passed in with the next request.


def hint(game: Game, plan: tuple[Move, ...], seconds: float, *, peek: bool = True) -> Hint:
    """Advises a move. Without `peek`, nothing in the answer depends on the order of the unseen cards.

    `plan` comes from the last hint. If the game has followed it, this hint does no worse than that one.
    """
    player, position = player_at(game), game.position
    strategy = player.strategy if player else None
    if game.outcome.is_over:
        won = game.outcome.won
        chance = float(won) if isinstance(player, PractisedPlayer) else None
        return Hint("winnable" if won else "lost", None, None, chance, strategy, None, game.moves)
    chance = player.forecast().chance if isinstance(player, PractisedPlayer) else None
    if not peek and game.unseen:
        move = _preferred(game, player)[0] if player else _best_guess(game, seconds)
        reason = player.reason_for(move) if player else Reason("best_guess", cards=())
        return Hint("unknown", move, reason, chance, strategy, None, plan)
    solution = _solved(game, plan, seconds)
    if player and solution.verdict != "unknown":
        solution = _easiest(
            position, _preferred(game, player), solution, min(seconds, _SECONDS_FOR_ALL_MOVES)
        )
    move = solution.moves[0]
    reason = _reason_for(game, player, move)
    return Hint(solution.verdict, move, reason, chance, strategy, solution, game.moves + solution.moves)


def _preferred(game: Game, player: ModelPlayer) -> tuple[Move, ...]:
    """Every move, the best first. A good move that the course would make comes before any other."""

    def is_taught(move: Move) -> bool:
        is_good = isinstance(player, PractisedPlayer) and player.is_good(move)
        return is_good and not idea_broken(game, move, player.strategy)

    return tuple(sorted(player.ranked_moves(), key=lambda move: not is_taught(move)))


def _best_guess(game: Game, seconds: float) -> Move:
    """The move that most often begins the best line, when the unseen cards are shuffled."""
    dice, unseen, firsts = random.Random(0), game.unseen, []
    for _ in range(_GUESSES):
        shuffled = iter(dice.sample(unseen, len(unseen)))
        deck = tuple(next(shuffled) if card in unseen else card for card in game.deal.deck)
        guess = Game(Deal(game.deal.rules, deck), game.moves)
        firsts.append(solve(guess.position, seconds / _GUESSES).moves[0])
    return Counter(firsts).most_common(1)[0][0]


def _solved(game: Game, plan: tuple[Move, ...], seconds: float) -> Solution:
    made = len(game.moves)
    if plan[:made] == game.moves:
        with suppress(IllegalMove):
            return solve(game.position, seconds, to_beat=plan[made:])
    return solve(game.position, seconds)


def _easiest(position: Position, ranked: tuple[Move, ...], solution: Solution, seconds: float) -> Solution:
    """A line that scores as well as the solution, and begins with the highest ranked move that can."""
    solver, deadline = Solver(position), search_time() + seconds
    for move in ranked[: ranked.index(solution.moves[0])]:
        after, turn_ends = position.after(move), min(deadline, search_time() + _SECONDS_FOR_A_MOVE)
        known = solver.settle(after, solver.unsearched(after), solution.score, turn_ends)
        if known.score <= solution.score:
            known = replayed(after, known)
            return replace(solution, score=known.score, moves=(move, *known.moves))
    return solution


def _reason_for(game: Game, player: ModelPlayer | None, move: Move) -> Reason:
    if player is None:
        return Reason("best_line", cards=())
    if game.position.table.stock and move != _preferred(game, player)[0]:
        return Reason("sees_stock", cards=())
    if isinstance(player, PractisedPlayer) and not player.is_good(move):
        return Reason("hard_line", cards=())
    return player.reason_for(move)
