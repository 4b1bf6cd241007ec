"""A game as the crowd sees it: the chance at each move, and where it fell."""

from dataclasses import dataclass
from typing import NamedTuple

from app.engine.coaching.analysis import judgement
from app.engine.coaching.model_player import NEARLY, PractisedPlayer, practised_at
from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason

_MOST = 3
_SUSPECTS = 4  # The largest falls. To judge one, every other move must be played out too.


class Fall(NamedTuple):
    move: int  # Its number, from 1.
    before: float
    after: float

    @property
    def size(self) -> float:
        return self.before - self.after


@dataclass(frozen=True)
class Mistake:
    move: int  # Its number, from 1.
    played: Move
    better: Move
    before: float
    after: float  # Before any card that the move dealt was seen: those are luck.
    with_better: float
    reason: Reason
    strategy: str | None  # That it was judged by.


@dataclass(frozen=True)
class ChanceReview:
    chances: tuple[float, ...]  # For the deal, and after each move.
    mistakes: tuple[Mistake, ...]  # The costliest first.
    bad_luck: tuple[Fall, ...]  # Rows that fell badly, the worst first.
    bad_start: Reason | None  # Against the strategy, where no move is to blame.


def review_by_chance(game: Game, strategy: str | None = None) -> ChanceReview | None:
    """Follows the chance through a game. None under a rule set that has no crowd."""
    found = [
        practised_at(Game(game.deal, game.moves[:made]), strategy) for made in range(len(game.moves) + 1)
    ]
    players = [player for player in found if player]
    if not players:
        return None
    chances = [player.chance() for player in players]
    by_play, by_luck = [], []
    for made, (player, move) in enumerate(zip(players, game.moves, strict=False)):
        shows_cards = game.position_after(made + 1).table.stock < game.position_after(made).table.stock
        blind = player.chance_after(move) if shows_cards else chances[made + 1]
        if blind < NEARLY * chances[made]:
            by_play.append(Fall(made + 1, chances[made], blind))
        if not player.is_nearly(chances[made + 1], blind):
            by_luck.append(Fall(made + 1, blind, chances[made + 1]))
    mistakes = _mistakes(game, players, _largest_first(by_play)[:_SUSPECTS])
    bad_start = None if mistakes or game.outcome.won else players[0].against_strategy()
    return ChanceReview(tuple(chances), mistakes, tuple(_largest_first(by_luck)[:_MOST]), bad_start)


def _largest_first(falls: list[Fall]) -> list[Fall]:
    return sorted(falls, key=lambda fall: -fall.size)


def _mistakes(game: Game, players: list[PractisedPlayer], falls: list[Fall]) -> tuple[Mistake, ...]:
    """Those falls where the crowd clearly agrees on a better move: the clearest, and any that glare."""
    gains = {fall: _gain(players[fall.move - 1], game.moves[fall.move - 1]) for fall in falls}
    mistakes: dict[Fall, Mistake] = {}
    for fall in sorted(falls, key=lambda fall: -gains[fall]):
        player, played = players[fall.move - 1], game.moves[fall.move - 1]
        needed = player.glaring_gain if mistakes else player.clear_gain
        if gains[fall] < needed or len(mistakes) == _MOST:
            break
        found = judgement(player, played)
        if player.agreed_gain(played, found.best) >= needed:  # The reason may have chosen another move.
            mistakes[fall] = Mistake(
                fall.move,
                played,
                found.best,
                fall.before,
                fall.after,
                found.best_chance,
                found.reason,
                player.strategy,
            )
    return tuple(mistakes[fall] for fall in _largest_first(list(mistakes)))


def _gain(player: PractisedPlayer, played: Move) -> float:
    return 0 if player.is_good(played) else player.agreed_gain(played, player.ranked_moves()[0])
