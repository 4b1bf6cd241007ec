"""Verdicts and best lines for any position. "Lost" is said only on proof."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, Literal

from app.engine.position import Move, Position
from app.engine.solving.bounds import Bounds, FamilySearch
from app.engine.solving.clock import search_time

Verdict = Literal["winnable", "lost", "unknown"]

# Proving that no win exists may never finish, so some time is kept for a good line short of one.
_SHARE_FOR_THE_WIN = 0.9


@dataclass(frozen=True)
class Solution:
    verdict: Verdict
    score: int
    proved: bool  # No better score exists.
    moves: tuple[Move, ...]  # They reach `score`, and end the game.
    seconds: float  # The search alone, without loading the kernels or checking the line.


class Solver:
    """Searches positions of one deal, and reuses what it has learnt. Deadlines are by `search_time`."""

    def __init__(self, position: Position) -> None:
        self._search: FamilySearch[Any] = resolve_name(position.family.kernel_search)()
        self.winning_score = position.family.winning_score

    def unsearched(self, position: Position) -> Bounds:
        return Bounds(self.winning_score if position.moves else position.score, position.score)

    def verdict(self, known: Bounds) -> Verdict:
        if not known.settles(self.winning_score):
            return "unknown"
        return "winnable" if known.score == self.winning_score else "lost"

    def settle(self, position: Position, known: Bounds, goal: int, deadline: float) -> Bounds:
        """Finds a line that scores `goal` or less, or proves that there is none, if time allows."""
        spells = self._search.narrow(position, known, goal)
        while not known.settles(goal) and search_time() < deadline:
            known = next(spells)
        return known

    def optimise(self, position: Position, known: Bounds, deadline: float) -> Bounds:
        """Finds the best score and proves it, if time allows."""
        known = self.settle(position, known, self.winning_score, part_way_to(deadline, _SHARE_FOR_THE_WIN))
        while not known.exact and search_time() < deadline:
            known = self.settle(position, known, known.score - 1, deadline)
        return known


def part_way_to(deadline: float, share: float) -> float:
    now = search_time()
    return now + share * (deadline - now)


def replayed(position: Position, known: Bounds) -> Bounds:
    """Has the rules check the line, and plays on to the end of the game if the line stops short of it."""
    moves = list(known.moves)
    for move in moves:
        position = position.after(move)
    while position.moves:
        moves.append(position.moves[0])
        position = position.after(moves[-1])
    if not known.floor <= position.score <= known.score:
        raise AssertionError(f"The rules score {position.score} for a line that the search gave as {known}.")
    return Bounds(known.floor, position.score, tuple(moves))


def solve(position: Position, seconds: float, to_beat: tuple[Move, ...] = ()) -> Solution:
    """The best line that can be found in the time. It is at least as good as the legal line `to_beat`."""
    solver = Solver(position)
    known = solver.unsearched(position)
    if to_beat:
        known = replayed(position, known._replace(moves=to_beat))
    started = search_time()
    known = solver.optimise(position, known, started + seconds)
    searched = search_time() - started
    known = replayed(position, known)
    return Solution(solver.verdict(known), known.score, known.exact, known.moves, searched)


def verdict_on(position: Position, seconds: float) -> Verdict:
    """Whether the position can be won. It is quicker than `solve`, which goes on to the best score."""
    solver = Solver(position)
    known = solver.settle(
        position, solver.unsearched(position), solver.winning_score, search_time() + seconds
    )
    return solver.verdict(replayed(position, known) if known.score == solver.winning_score else known)


def is_winnable(position: Position, seconds: float) -> bool:
    return verdict_on(position, seconds) == "winnable"
