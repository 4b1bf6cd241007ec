"""Accordion's practised player."""

import math
from collections.abc import Callable, Iterable
from functools import lru_cache, reduce
from typing import cast

from propcache import cached_property

from app.engine.cards import RANKS, rank_of
from app.engine.coaching.model_player import Forecast, ModelPlayer, PractisedPlayer
from app.engine.game import Game
from app.engine.position import Move, move_ends
from app.engine.reason import Reason
from app.engine.solving.solver import solve
from app.games.accordion import crowd, reasons
from app.games.accordion.habits import ENDING
from app.games.accordion.rules import Accordion
from app.games.accordion.sweep import Sweep
from app.games.accordion.traditional_player import TraditionalPlayer

_CONTENDERS = 4  # The moves that do best in the first playouts. Only they are ranked by the whole crowd.
_FINALISTS = 3  # The best moves, among which one is chosen to show as the better move.
_NEARLY_EQUAL = 0.7  # A difference in worth that may be only the randomness of playouts.
_CLEARLY_MORE_CHANCE = 0.08


def player_of(game: Game) -> ModelPlayer:
    position = cast(Accordion, game.position)
    if position.rules.one_at_a_time:
        return TraditionalPlayer(position, game.strategy)
    return AccordionPlayer(game)


def _unmarked_sweeper(game: Game) -> str:
    """For a player who marked none: the rank suggested at the start, until a better one replaces it."""
    sweeper = cast(Accordion, game.position_after(0)).table.suggested_sweeper
    for made, move in enumerate(game.moves, 1):
        if rank_of(move_ends(move)[1]) == sweeper:
            sweeper = _successor(cast(Accordion, game.position_after(made)), sweeper)
    return sweeper


@lru_cache(maxsize=256)  # A review asks again at every later position.
def _successor(position: Accordion, covered: str) -> str:
    """The rank to keep after a sweeper is covered. An ending is worked out, and needs no new one."""
    if position.score <= ENDING:
        return covered
    rival, is_gone = position.table.suggested_sweeper, covered not in map(rank_of, position.tops)
    is_better = is_gone or crowd.forecast(position, rival).worth > crowd.forecast(position, covered).worth
    return rival if is_better else covered


class AccordionPlayer(PractisedPlayer):
    tolerance, clear_loss, glaring_loss = 0.9, 3, 8
    strategy: str  # The sweeper.

    def __init__(self, game: Game) -> None:
        self.strategy, self._game = game.strategy or _unmarked_sweeper(game), game
        self._position = cast(Accordion, game.position)
        self._sweep = Sweep(self._position, self.strategy)

    def line(self) -> tuple[Move, ...]:
        moves = crowd.line_by_habit(self._position, self.strategy)
        return moves + solve(reduce(Accordion.after, moves, self._position), math.inf).moves

    def forecast(self) -> Forecast:
        return crowd.forecast(self._position, self.strategy)

    def forecast_after(self, move: Move) -> Forecast:
        return crowd.forecast(self._after(move), self._sweeper_after(move))

    def sure_loss(self, played: Move, better: Move) -> float:
        """Judges the better move with the same sweeper, so that nobody is blamed for not changing it."""
        worse = crowd.far_sighted_forecast(self._after(played), self._sweeper_after(played))
        best = crowd.far_sighted_forecast(self._after(better), self.strategy)
        return min(self._worth_keeping(better) - self.forecast_after(played).worth, best.worth - worse.worth)

    def against_strategy(self) -> Reason | None:
        chances = {rank: crowd.forecast(self._position, rank).chance for rank in RANKS}
        chance, best = chances[self.strategy], max(chances, key=chances.__getitem__)
        if chances[best] < 2 * chance + _CLEARLY_MORE_CHANCE:
            return None
        return Reason(
            "hard_sweeper", rank=self.strategy, chance=chance, rival=best, rivals_chance=chances[best]
        )

    def chance_of_the_deal(self) -> float:
        return crowd.forecast(cast(Accordion, self._game.position_after(0)), self.strategy).chance

    def scores_of_the_deal(self) -> tuple[int, ...]:
        return crowd.scores(cast(Accordion, self._game.position_after(0)), self.strategy)

    def ranked_moves(self) -> tuple[Move, ...]:
        return self._ranked

    def reason_for(self, move: Move) -> Reason:
        if self._position.score <= ENDING:
            return reasons.for_ending(self._sweep, move)
        if (successor := self._sweeper_after(move)) != self.strategy:
            return Reason("changes_sweeper", cards=move_ends(move)[1:], rank=successor)
        return reasons.for_move(self._sweep, move, self.is_good)

    def why_worse(self, played: Move, better: tuple[Move, ...]) -> Reason | None:
        return reasons.against_proved(self._position, played, better)

    def improve_on(self, played: Move) -> tuple[Move, Reason]:
        # Of moves that are nearly equal, one whose point shows on the cards teaches more.
        best = self._ranked[0]
        least = self._worth_keeping(best) - _NEARLY_EQUAL
        for better in filter(self.is_good, self._ranked[:_FINALISTS]):
            is_as_good = self._worth_keeping(better) >= least
            if is_as_good and (reason := reasons.against_move(self._sweep, played, better, self.is_good)):
                return better, reason
        return best, reasons.against_what_follows(self._sweep, played, best)

    def _after(self, move: Move) -> Accordion:
        return self._sweep.after(move).position

    def _sweeper_after(self, move: Move) -> str:
        if self._game.strategy or not self._sweep.covers_a_sweeper(move):
            return self.strategy
        return _successor(self._after(move), self.strategy)

    def _worth_keeping(self, move: Move) -> float:
        """The move's worth to a player who goes on with the same sweeper."""
        return crowd.forecast(self._after(move), self.strategy).worth

    @cached_property
    def _ranked(self) -> tuple[Move, ...]:
        """Ties go to the rightmost move."""
        roughly = self._sorted(reversed(self._position.moves), crowd.rough_forecast)
        return (*self._sorted(roughly[:_CONTENDERS], crowd.forecast), *roughly[_CONTENDERS:])

    def _sorted(self, moves: Iterable[Move], forecast: Callable[[Accordion, str], Forecast]) -> list[Move]:
        """Covering a sweeper comes first only if it is clearly better."""

        def worth(move: Move) -> float:
            handicap = _NEARLY_EQUAL * self._sweep.covers_a_sweeper(move)
            return forecast(self._after(move), self.strategy).worth - handicap

        return sorted(moves, key=worth, reverse=True)
