"""Accordion with a stock. Sweepers need the whole row in view, so this player only shortens the row."""

from dataclasses import replace

from app.engine.coaching.model_player import ModelPlayer
from app.engine.position import DEAL, Move, move_ends
from app.engine.reason import Reason
from app.engine.solving.solver import solve
from app.games.accordion.reasons import against_proved
from app.games.accordion.rules import Accordion

_SECONDS_FOR_A_MOVE = 0.5  # Only typed cards that allow many moves at once can take so long.


class TraditionalPlayer(ModelPlayer):
    def __init__(self, position: Accordion, marked: str | None) -> None:
        self.strategy = marked or position.table.suggested_sweeper
        self._position, self._in_view = position, replace(position, stock=())

    def line(self) -> tuple[Move, ...]:
        return self.ranked_moves()[:1]

    def ranked_moves(self) -> tuple[Move, ...]:
        moves = self._position.moves
        return moves if len(moves) == 1 else tuple(sorted(moves, key=self._fewest_piles))

    def reason_for(self, move: Move) -> Reason:
        if move == DEAL:
            return Reason("must_deal", cards=())
        rest = solve(self._in_view.after(move), _SECONDS_FOR_A_MOVE)
        return Reason("folds_furthest", cards=move_ends(move), line=(move, *rest.moves), piles=rest.score)

    def why_worse(self, played: Move, better: tuple[Move, ...]) -> Reason | None:
        return against_proved(self._position, played, better)

    def _fewest_piles(self, move: Move) -> int:
        return solve(self._in_view.after(move), _SECONDS_FOR_A_MOVE).score
