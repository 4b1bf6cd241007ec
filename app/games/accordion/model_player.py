"""Accordion's practised player, and a plainer one for cards that come one at a time."""

import math
from typing import cast

from propcache import cached_property

from app.engine.cards import Card, rank_of
from app.engine.coaching.model_player import ModelPlayer, PractisedPlayer
from app.engine.game import Game
from app.engine.position import Move, move_ends
from app.engine.reason import Reason
from app.engine.solving.solver import solve
from app.games.accordion import reasons
from app.games.accordion.habits import ENDING, Row
from app.games.accordion.rules import Accordion
from app.games.accordion.sweep import Sweep
from app.games.accordion.traditional_player import TraditionalPlayer

_FINALISTS = 3


def player_of(game: Game, strategy: str | None) -> ModelPlayer:
    position = cast(Accordion, game.position)
    if position.rules.one_at_a_time:
        return TraditionalPlayer(position, strategy)
    return AccordionPlayer(game, strategy or _unmarked_sweeper(game))


def _unmarked_sweeper(game: Game) -> str:
    """The rank suggested at the start. Only when one of those is covered may a better take its place."""
    sweeper = cast(Accordion, game.position_after(0)).table.suggested_sweeper
    for made, move in enumerate(game.moves, 1):
        if rank_of(move_ends(move)[1]) == sweeper:
            position = cast(Accordion, game.position_after(made))
            rival = position.table.suggested_sweeper
            is_gone = sweeper not in map(rank_of, position.tops)
            if is_gone or _chance(position, rival) > _chance(position, sweeper):
                sweeper = rival
    return sweeper


def _line(position: Accordion, sweeper: str) -> tuple[Move, ...]:
    from app.games.accordion.crowd import line_by_habit

    moves = line_by_habit(position, sweeper)
    for move in moves:
        position = position.after(move)
    return moves + solve(position, math.inf).moves


def _chance(position: Accordion, sweeper: str) -> float:
    from app.games.accordion.crowd import chance

    return chance(position, sweeper)


class AccordionPlayer(PractisedPlayer):
    noise, clear_gain, glaring_gain = 0.03, 0.08, 0.3
    strategy: str  # The sweeper.

    def __init__(self, game: Game, sweeper: str) -> None:
        self.strategy, self._game = sweeper, game
        self._row = Row(cast(Accordion, game.position), sweeper)
        self._sweep = Sweep(self._row.position, sweeper)

    def line(self) -> tuple[Move, ...]:
        return _line(self._row.position, self.strategy)

    def chance(self) -> float:
        return _chance(self._row.position, self.strategy)

    def chance_after(self, move: Move) -> float:
        return _chance(self._rows[move].position, self.strategy)

    def agreed_gain(self, played: Move, better: Move) -> float:
        from app.games.accordion.crowd import far_sighted_chance

        worse, best = (
            far_sighted_chance(self._rows[move].position, self.strategy) for move in (played, better)
        )
        return min(super().agreed_gain(played, better), best - worse)

    def chance_of_the_deal(self) -> float:
        return _chance(cast(Accordion, self._game.position_after(0)), self.strategy)

    def scores_of_the_deal(self) -> tuple[int, ...]:
        from app.games.accordion.crowd import scores

        return scores(cast(Accordion, self._game.position_after(0)), self.strategy)

    def shares_left_after(self, move: Move) -> dict[Card, float]:
        """For each top card after the move, the share of the playouts that end with it still on top."""
        from app.games.accordion.crowd import shares_left

        return shares_left(self._rows[move].position, self.strategy)

    def wins_after(self, move: Move) -> tuple[tuple[Move, ...], ...]:
        from app.games.accordion.crowd import wins

        return wins(self._rows[move].position, self.strategy)

    def ranked_moves(self) -> tuple[Move, ...]:
        return self._ranked

    def moves_to_advise(self) -> tuple[Move, ...]:
        """A hint covers a sweeper only for a gain that the playouts can tell from luck."""
        if self._is_ending:
            return self._ranked
        covers = self._sweep.covers_a_sweeper
        return tuple(
            sorted(self._ranked, key=lambda move: self.noise * covers(move) - self.chance_after(move))
        )

    def reason_for(self, move: Move) -> Reason:
        if self._is_ending:
            return reasons.for_ending(self._sweep, move)
        return reasons.for_move(self._sweep, move, self)

    def improve_on(self, played: Move) -> tuple[Move, Reason]:
        best = next(move for move in self._ranked if move != played)
        # Of moves that are all but as good, one whose point shows at once teaches more.
        for better in self._ranked[:_FINALISTS]:
            is_as_good = (
                better != played and self.chance_after(better) >= self.chance_after(best) - self.noise
            )
            if is_as_good and (reason := reasons.against_move(self._sweep, played, better, self)):
                return better, reason
        return best, reasons.against_what_follows(self._sweep, played, best, self)

    @property
    def _is_ending(self) -> bool:
        return self._row.position.score <= ENDING

    @cached_property
    def _rows(self) -> dict[Move, Row]:
        return {move: self._row.after(move) for move in self._row.position.moves}

    def _fewest_piles(self, move: Move) -> int:
        return solve(self._rows[move].position, math.inf).score

    @cached_property
    def _ranked(self) -> tuple[Move, ...]:
        """Habit settles what playouts leave equal."""
        by_habit = sorted(self._rows, key=lambda move: -self._rows[move].merit)
        if self._is_ending:
            return tuple(sorted(by_habit, key=self._fewest_piles))
        return tuple(sorted(by_habit, key=lambda move: -self.chance_after(move)))
