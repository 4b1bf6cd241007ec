"""A game as the crowd sees it: the forecast at each move, and the moves that made it worse."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.coaching.analysis import judgement
from app.engine.coaching.model_player import Forecast, PractisedPlayer, practised_at
from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason

_MOST = 3
_SUSPECTS = 4  # Only this many moves are judged, since that means playing out all their alternatives.
_ABOUT_ONE = 0.5  # A cost above this rounds to one or more.
_LARGE_COST = 4


class Fall(NamedTuple):
    move: int  # Its number, from 1.
    before: Forecast
    after: Forecast


@dataclass(frozen=True)
class Mistake:
    move: int  # Its number, from 1.
    played: Move
    better: Move
    before: float  # The chance of a win before the move.
    after: float  # The chance after it, but before any card that it dealt was seen, since that is luck.
    reason: Reason
    strategy: str | None  # The one that it was judged by.
    cost: float  # The expected score after the move played, less that after the better move.


@dataclass(frozen=True)
class ChanceReview:
    chances: tuple[float, ...]  # This and `expected` have a figure for the start and for each move.
    expected: tuple[float, ...]
    mistakes: tuple[Mistake, ...]  # The costliest first.
    bad_luck: tuple[Fall, ...]  # Rows from the stock that made the forecast far worse, the worst first.
    bad_start: Reason | None  # Why the first strategy was a poor choice, if no move is to blame.


def review_by_chance(game: Game) -> ChanceReview | None:
    """Judges each move by the strategy that was marked then. None under a rule set that has no crowd."""
    players = [player for made in range(len(game.moves) + 1) if (player := practised_at(game.at(made)))]
    if not players:
        return None
    forecasts = [player.forecast() for player in players]
    by_play, by_luck = [], []
    for made, (player, move) in enumerate(zip(players, game.moves, strict=False)):
        blind = player.forecast_after(move)
        by_play.append(Fall(made + 1, forecasts[made], blind))
        shows_cards = game.position_after(made + 1).table.stock < game.position_after(made).table.stock
        if shows_cards and blind.worth - forecasts[made + 1].worth >= player.glaring_loss:
            by_luck.append(Fall(made + 1, blind, forecasts[made + 1]))
    mistakes = _mistakes(game, players, _largest(by_play, _SUSPECTS))
    bad_start = None if mistakes or game.outcome.won else players[0].against_strategy()
    chances, expected, _ = zip(*forecasts, strict=True)
    return ChanceReview(chances, expected, mistakes, _largest(by_luck, _MOST), bad_start)


def _largest(falls: list[Fall], count: int) -> tuple[Fall, ...]:
    return tuple(sorted(falls, key=lambda fall: fall.after.worth - fall.before.worth)[:count])


def _mistakes(game: Game, players: list[PractisedPlayer], falls: tuple[Fall, ...]) -> tuple[Mistake, ...]:
    """The clearest mistake among the falls, and any others that are large."""
    found = (_mistake(game, players[fall.move - 1], fall) for fall in falls)
    clearest_first = sorted(filter(None, found), key=lambda each: -each[0])
    named = [
        mistake
        for place, (loss, mistake) in enumerate(clearest_first)
        if place == 0 or loss >= players[0].glaring_loss or mistake.cost >= _LARGE_COST
    ]
    return tuple(sorted(named[:_MOST], key=lambda mistake: -mistake.cost))


def _mistake(game: Game, player: PractisedPlayer, fall: Fall) -> tuple[float, Mistake] | None:
    """If the move is a mistake, gives the worth that it lost and the mistake."""
    played = game.moves[fall.move - 1]
    if fall.after.worth >= fall.before.worth or player.is_good(played):
        return None
    found = judgement(player, played)
    # In a game that was won, no move can be said to have cost piles or cards.
    loses_a_likely_win = found.chance < 0.5 <= player.forecast_after(found.best).chance
    matters = loses_a_likely_win or (found.cost > _ABOUT_ONE and not game.outcome.won)
    if not matters or (loss := player.sure_loss(played, found.best)) < player.clear_loss:
        return None
    chances = fall.before.chance, found.chance
    return loss, Mistake(fall.move, played, found.best, *chances, found.reason, player.strategy, found.cost)
