"""Judges moves. The review, practice and the analysis board all use this judgement."""

from dataclasses import dataclass

from app.engine.coaching.model_player import PractisedPlayer, practised_at
from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason


@dataclass(frozen=True)
class Judgement:
    move: Move
    chance: float  # This and `expected` are from before any card that the move deals is seen.
    expected: float
    is_good: bool  # No other move is clearly better.
    reason: Reason  # For the move if it is good, or else against it.
    best: Move  # The best move, or one as good that the reason compares this one with.
    cost: float  # How much higher `expected` is than the expected score after `best`.


@dataclass(frozen=True)
class Analysis:
    chance: float
    expected: float
    strategy: str | None  # The one that the moves were judged by.
    moves: tuple[Judgement, ...]  # Every legal move, the best first.

    def of(self, move: Move) -> Judgement:
        return next(judged for judged in self.moves if judged.move == move)


def analyse(game: Game) -> Analysis | None:
    """Judges every move, with no sight of the stock. None under a rule set that has no crowd."""
    player = practised_at(game)
    if player is None:
        return None
    ranked = sorted(player.ranked_moves(), key=lambda move: -player.forecast_after(move).worth)
    moves = sorted((judgement(player, move) for move in ranked), key=lambda judged: not judged.is_good)
    now = player.forecast()
    return Analysis(now.chance, now.expected, player.strategy, tuple(moves))


def judgement(player: PractisedPlayer, move: Move) -> Judgement:
    is_good = player.is_good(move)
    best, reason = (player.ranked_moves()[0], player.reason_for(move)) if is_good else player.improve_on(move)
    after, with_best = player.forecast_after(move), player.forecast_after(best)
    cost = round(after.expected - with_best.expected, 4)
    return Judgement(move, after.chance, after.expected, is_good, reason, best, cost)
