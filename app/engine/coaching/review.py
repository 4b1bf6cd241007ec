"""Looks back over a game for the move that put its best score out of reach."""

from dataclasses import dataclass

from app.engine.coaching.mistakes import ChanceReview, review_by_chance
from app.engine.coaching.model_player import player_at
from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason
from app.engine.solving.bounds import Bounds
from app.engine.solving.clock import search_time
from app.engine.solving.solver import Solver, Verdict, part_way_to, replayed

# A position gets only a share of the time that is left, since an earlier one may be easier to solve.
_SHARE_FOR_ONE_POSITION = 0.8
_SHARE_FOR_THE_DEAL = 0.4


@dataclass(frozen=True)
class Chances:
    verdict: Verdict
    last_winnable: int | None  # The most moves after which the game could be won, if that is known.
    proved: bool  # Both fields above are certain. With no `last_winnable`, the deal could never be won.


@dataclass(frozen=True)
class Review:
    best: int
    turning_point: int | None  # The number, from 1, of the move proved to have put `best` out of reach.
    line: tuple[Move, ...]  # The best play from just before that move, or else from the current position.
    proved: bool
    outlook: tuple[Bounds, ...]  # The best score within reach at the start, and after each move.
    reason: Reason | None  # What was wrong with the move at the turning point.
    by_chance: ChanceReview | None  # None under a rule set that has no crowd.


class _Timeline:
    """What the solver knows of each position of a game.

    If a position can reach a score, so can the earlier ones. If it cannot, neither can the later ones.
    """

    def __init__(self, game: Game) -> None:
        self._moves = game.moves
        self.now = len(game.moves)
        self.positions = [game.position_after(made) for made in range(self.now + 1)]
        self.solver = Solver(game.position)
        ending = replayed(game.position, self.solver.unsearched(game.position))
        self.known = [
            Bounds(self.solver.winning_score, ending.score, game.moves[made:] + ending.moves)
            for made in range(self.now)
        ] + [ending]

    def settle(self, made: int, goal: int, deadline: float) -> None:
        self._learn(made, self.solver.settle(self.positions[made], self.known[made], goal, deadline))

    def optimise(self, made: int, deadline: float) -> None:
        self._learn(made, self.solver.optimise(self.positions[made], self.known[made], deadline))

    def walk_back(self, goal: int, deadline: float) -> None:
        """Starts at the end of the game, where proofs are short and speed up those of earlier positions."""
        for made in range(self.now, -1, -1):
            self.settle(made, goal, part_way_to(deadline, _SHARE_FOR_ONE_POSITION))
        for made in range(self.now, -1, -1):
            self.settle(made, goal, deadline)  # Any time left goes to those that are still undecided.

    def last_within_reach(self, goal: int) -> int | None:
        """The last position that can reach the goal, if it is proved that the next one cannot."""
        for made in range(self.now, -1, -1):
            if self.known[made].floor <= goal:
                return made if self.known[made].score <= goal else None
        return None

    def _learn(self, made: int, found: Bounds) -> None:
        if found.score < self.known[made].score:
            found = replayed(self.positions[made], found)
        self.known[made] = found
        for earlier, known in enumerate(self.known[:made]):
            if found.score < known.score:
                self.known[earlier] = Bounds(
                    known.floor, found.score, self._moves[earlier:made] + found.moves
                )
        for later, known in enumerate(self.known[made:], made):
            if found.floor > known.floor:
                self.known[later] = known._replace(floor=found.floor)


def chances(game: Game, seconds: float) -> Chances:
    """Can the game still be won, and if not, from where could it?"""
    if game.outcome.won:
        return Chances("winnable", len(game.moves), proved=True)
    timeline = _Timeline(game)
    deadline, win = search_time() + seconds, timeline.solver.winning_score
    timeline.settle(timeline.now, win, deadline)
    verdict = timeline.solver.verdict(timeline.known[-1])
    if verdict == "lost":
        timeline.walk_back(win, deadline)
    last_winnable = timeline.last_within_reach(win)
    return Chances(verdict, last_winnable, last_winnable is not None or timeline.known[0].floor > win)


def reason_against(game: Game, made: int, better: tuple[Move, ...]) -> Reason | None:
    """Why the move after the first `made` is worse than the line `better`, once that is proved."""
    if not game.position_after(made + 1).moves:
        return Reason("no_move_left")
    player = player_at(game.at(made))
    return player.why_worse(game.moves[made], better) if player else None


def review(game: Game, seconds: float) -> Review:
    """Finds the best score of the deal, the move that lost it, and the costliest mistakes."""
    timeline = _Timeline(game)
    deadline, known = search_time() + seconds, timeline.known
    timeline.optimise(0, part_way_to(deadline, _SHARE_FOR_THE_DEAL))
    timeline.walk_back(known[0].score, deadline)
    for made in range(timeline.now, -1, -1):
        timeline.optimise(made, part_way_to(deadline, _SHARE_FOR_ONE_POSITION if made else 1))

    best, line = known[0].score, known[-1].moves
    last = timeline.last_within_reach(best)
    turning_point = reason = None
    if last is not None and last < timeline.now:
        turning_point, line = last + 1, known[last].moves
        reason = reason_against(game, last, line)
    proved = known[0].exact and last is not None
    return Review(best, turning_point, line, proved, tuple(known), reason, review_by_chance(game))
