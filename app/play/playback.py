"""A game as a run of tables to step through, for replays."""

from dataclasses import dataclass

from app.engine.errors import NotFound
from app.engine.family import Outcome
from app.engine.game import Game
from app.engine.position import Move
from app.play.felt_markup import Felt


@dataclass(frozen=True)
class Frame:
    felt: Felt
    outcome: Outcome
    next_move: Move | None


class Playback:
    """Frame n shows the table after n moves, with the next move marked."""

    def __init__(self, game: Game, at: int) -> None:
        if not 0 <= at <= len(game.moves):
            raise NotFound(f"This game has moves 0 to {len(game.moves)}, so there is no move {at}.")
        self.family, self.at = game.family, at
        self.frames = [_frame(game, count) for count in range(len(game.moves) + 1)]


def _frame(game: Game, move_count: int) -> Frame:
    so_far = Game(game.deal, game.moves[:move_count])
    next_move = game.moves[move_count] if move_count < len(game.moves) else None
    felt = Felt(so_far, playable=False, shown_move=next_move)
    return Frame(felt, so_far.outcome, next_move)
