"""The practised player of Five Piles. With gaps it gives advice, but no forecast."""

from dataclasses import replace
from functools import reduce
from typing import NamedTuple, cast

from propcache import cached_property

from app.engine.coaching.model_player import Forecast, ModelPlayer, PractisedPlayer
from app.engine.game import Game
from app.engine.position import DEAL, Move, Pile, move_ends
from app.engine.reason import Reason
from app.engine.solving.solver import solve
from app.games.five_piles import crowd, reasons
from app.games.five_piles.rules import PILES, FivePiles

_MOST_TABLES = 400  # Limits the planning when many rows were dealt and no pair was taken.
_SECONDS_FOR_AN_ENDING = 0.5  # Only an ending with gaps can take as long.


def player_of(game: Game) -> ModelPlayer:
    has_gaps = cast(FivePiles, game.position).rules.fill_gaps
    return FivePilesPlayer(game) if has_gaps else PractisedFivePilesPlayer(game)


class _Plan(NamedTuple):
    worth: float
    moves: tuple[Move, ...]  # Up to the next row, or if there is none, to the end of the game.
    table: FivePiles  # The one that the row is dealt on, or that the game ends with.
    is_cut_short: bool = False


class FivePilesPlayer(ModelPlayer):
    def __init__(self, game: Game) -> None:
        position = cast(FivePiles, game.position)
        self._deck = game.deal.deck
        # Anyone can count which cards are to come. Their order is forgotten here.
        self._position = replace(position, stock=tuple(sorted(position.stock)))
        self._is_ending = len(position.stock) < PILES
        self._planned: dict[tuple[Pile, ...], _Plan] = {}

    def line(self) -> tuple[Move, ...]:
        return self._best_plan(self._position).moves

    def ranked_moves(self) -> tuple[Move, ...]:
        by_habit = sorted(self._plans, key=lambda move: reasons.urgency(self._position, move), reverse=True)
        return tuple(sorted(by_habit, key=lambda move: -self._plans[move].worth))

    def reason_for(self, move: Move) -> Reason:
        if any(plan.is_cut_short for plan in self._plans.values()):
            return Reason("best_line", cards=())
        if self._is_ending:
            return reasons.for_ending(self._position, self._plans[move].moves)
        return reasons.for_move(self._position, move)

    def why_worse(self, played: Move, better: tuple[Move, ...]) -> Reason | None:
        return reasons.against_proved(self._position, played, better)

    @cached_property
    def _plans(self) -> dict[Move, _Plan]:
        return {move: self._plan_with(self._position, move) for move in self._position.moves}

    def _plan_with(self, table: FivePiles, move: Move) -> _Plan:
        if move == DEAL and not self._is_ending:
            return _Plan(crowd.worth_of_dealing(table.piles, table.stock), (DEAL,), table)
        rest = self._best_plan(table.after(move))
        return rest._replace(moves=(move, *rest.moves))

    def _best_plan(self, table: FivePiles) -> _Plan:
        if self._is_ending:
            found = solve(table, _SECONDS_FOR_AN_ENDING)
            end = reduce(FivePiles.after, found.moves, table)
            return _Plan(-end.score, found.moves, end, is_cut_short=not found.proved)
        if table.piles not in self._planned:
            plans = [self._plan_with(table, move) for move in self._worth_trying(table)]
            self._planned[table.piles] = max(plans, key=lambda plan: plan.worth)
        return self._planned[table.piles]

    def _worth_trying(self, table: FivePiles) -> list[Move]:
        if kings := [move for move in table.moves if reasons.is_king(move)]:
            return kings[:1]
        if len(self._planned) >= _MOST_TABLES:
            return [DEAL]
        # Before a row of unseen cards, one gap is as good as another.
        gaps = [str(number) for number, pile in enumerate(table.piles, 1) if not pile]
        return [move for move in table.moves if move_ends(move)[1] not in gaps[1:]]


class PractisedFivePilesPlayer(FivePilesPlayer, PractisedPlayer):
    tolerance, clear_loss, glaring_loss = 0.5, 1, 5

    def forecast(self) -> Forecast:
        return self._forecast_of(self._best_plan(self._position).table)

    def forecast_after(self, move: Move) -> Forecast:
        plan, best = self._plans[move], self._best_plan(self._position)
        return self._forecast_of(best.table if plan.worth == best.worth else plan.table)

    def chance_of_the_deal(self) -> float:
        return crowd.share_won(self._deck)

    def scores_of_the_deal(self) -> tuple[int, ...]:
        return crowd.scores(self._deck)

    def ranked_moves(self) -> tuple[Move, ...]:
        """Orders the moves by their playouts, and breaks ties by the network's estimate."""
        by_worth = sorted(super().ranked_moves(), key=lambda move: -self.forecast_after(move).worth)
        return tuple(sorted(by_worth, key=self._buries_a_king))

    def is_good(self, move: Move) -> bool:
        return not self._buries_a_king(move) and super().is_good(move)

    def improve_on(self, played: Move) -> tuple[Move, Reason]:
        ranked = [move for move in self.ranked_moves() if self.is_good(move)]
        best = [move for move in ranked if self._plans[move].worth == self._plans[ranked[0]].worth]
        # Several moves may begin the best plan. The clearest shares a card with the move played.
        rivals = [move for move in best if set(move_ends(move)) & set(move_ends(played)) - {""}]
        better = (rivals or [move for move in best if not reasons.is_king(move)] or best)[0]
        against = reasons.against_ending if self._is_ending else reasons.against_move
        reason = against(self._position, self._plans[played].moves, self._plans[better].moves)
        return better, reason or Reason("no_short_reason", cards=())

    def _buries_a_king(self, move: Move) -> bool:
        """Dealing onto a king can only do harm, but the network leaves kings out and cannot see that."""
        return move == DEAL and not self._is_ending and any(map(reasons.is_king, self._plans))

    def _forecast_of(self, table: FivePiles) -> Forecast:
        if self._is_ending:
            return Forecast(float(table.is_won), table.score, crowd.WIN_BONUS)
        return crowd.forecast_of_dealing(table.piles, table.stock)
