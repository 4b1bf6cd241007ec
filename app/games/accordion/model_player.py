"""Accordion's practised player, and a plainer one for cards that come one at a time."""

import math
from typing import cast

from propcache import cached_property

from app.engine.cards import RANKS, Card, rank_of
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
    return AccordionPlayer(game, strategy)


def _unmarked_sweeper(game: Game) -> str:
    """The rank suggested at the start, or one that has taken its place."""
    sweeper = cast(Accordion, game.position_after(0)).table.suggested_sweeper
    for made, move in enumerate(game.moves, 1):
        if rank_of(move_ends(move)[1]) == sweeper:
            sweeper = _successor(cast(Accordion, game.position_after(made)), sweeper)
    return sweeper


def _successor(position: Accordion, covered: str) -> str:
    """The rank to go by once a sweeper is covered. An ending is worked out, and needs no new one."""
    if position.score <= ENDING:
        return covered
    rival, is_gone = position.table.suggested_sweeper, covered not in map(rank_of, position.tops)
    return rival if is_gone or _chance(position, rival) > _chance(position, covered) else covered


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

    def __init__(self, game: Game, marked: str | None) -> None:
        sweeper = marked or _unmarked_sweeper(game)
        self.strategy, self._game, self._is_marked = sweeper, game, bool(marked)
        self._row = Row(cast(Accordion, game.position), sweeper)
        self._sweep = Sweep(self._row.position, sweeper)

    def line(self) -> tuple[Move, ...]:
        return _line(self._row.position, self.strategy)

    def chance(self) -> float:
        return _chance(self._row.position, self.strategy)

    def chance_after(self, move: Move) -> float:
        return _chance(self._rows[move].position, self._sweeper_after(move))

    def agreed_gain(self, played: Move, better: Move) -> float:
        """Nobody is blamed for missing a change of sweeper."""
        from app.games.accordion.crowd import far_sighted_chance

        worse = far_sighted_chance(self._rows[played].position, self._sweeper_after(played))
        best = far_sighted_chance(self._rows[better].position, self.strategy)
        return min(self._chance_keeping(better) - self.chance_after(played), best - worse)

    def against_strategy(self) -> Reason | None:
        chances = {rank: _chance(self._row.position, rank) for rank in RANKS}
        best = max(chances, key=chances.__getitem__)
        if chances[best] < 2 * self.chance() + self.clear_gain:
            return None
        return Reason(
            "hard_sweeper", rank=self.strategy, chance=self.chance(), rival=best, rivals_chance=chances[best]
        )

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
            sorted(self._ranked, key=lambda move: self.noise * covers(move) - self._chance_keeping(move))
        )

    def reason_for(self, move: Move) -> Reason:
        if self._is_ending:
            return reasons.for_ending(self._sweep, move)
        if (successor := self._sweeper_after(move)) != self.strategy:
            return Reason("changes_sweeper", cards=move_ends(move)[1:], rank=successor)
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

    def _sweeper_after(self, move: Move) -> str:
        if self._is_marked or not self._sweep.covers_a_sweeper(move):
            return self.strategy
        return _successor(self._rows[move].position, self.strategy)

    def _chance_keeping(self, move: Move) -> float:
        return _chance(self._rows[move].position, self.strategy)

    def _fewest_piles(self, move: Move) -> int:
        return solve(self._rows[move].position, math.inf).score

    @cached_property
    def _ranked(self) -> tuple[Move, ...]:
        """Advice keeps to the sweeper, and never counts on a new one. Habit settles what is left equal."""
        by_habit = sorted(self._rows, key=lambda move: -self._rows[move].merit)
        if self._is_ending:
            return tuple(sorted(by_habit, key=self._fewest_piles))
        return tuple(sorted(by_habit, key=lambda move: -self._chance_keeping(move)))
