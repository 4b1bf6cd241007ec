"""The one judgement of a move, which the review, practice and the analysis board all read."""

from dataclasses import dataclass

from app.engine.coaching.model_player import PractisedPlayer, practised_at
from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason


@dataclass(frozen=True)
class Judgement:
    move: Move
    chance: float  # Before any card that the move deals is seen.
    is_good: bool  # No other move is clearly better.
    reason: Reason  # For the move if it is good, or else against it.
    best: Move  # The first in rank, or a move as good that the reason compares this one with.
    best_chance: float


@dataclass(frozen=True)
class Analysis:
    chance: float
    strategy: str | None  # That it was judged by.
    moves: tuple[Judgement, ...]  # Every legal move, the highest chance first.

    def of(self, move: Move) -> Judgement:
        return next(judged for judged in self.moves if judged.move == move)


def analyse(game: Game, strategy: str | None = None) -> Analysis | None:
    """Judges every move, with no sight of the stock. None under a rule set that has no crowd."""
    player = practised_at(game, strategy)
    if player is None:
        return None
    ranked = sorted(player.ranked_moves(), key=player.chance_after, reverse=True)
    moves = tuple(judgement(player, move) for move in ranked)
    return Analysis(player.chance(), player.strategy, moves)


def judgement(player: PractisedPlayer, move: Move) -> Judgement:
    is_good = player.is_good(move)
    best, reason = (player.ranked_moves()[0], player.reason_for(move)) if is_good else player.improve_on(move)
    return Judgement(move, player.chance_after(move), is_good, reason, best, player.chance_after(best))
