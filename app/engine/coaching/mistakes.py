"""A game as the crowd sees it: the chance at each move, and where it fell."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

from app.engine.coaching.analysis import judgement
from app.engine.coaching.model_player import PractisedPlayer, practised_at
from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason

_MOST = 3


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
        if not player.is_nearly(blind, chances[made]):
            by_play.append(Fall(made + 1, chances[made], blind))
        if not player.is_nearly(chances[made + 1], blind):
            by_luck.append(Fall(made + 1, blind, chances[made + 1]))
    suspects = (_mistake(players[fall.move - 1], game, fall) for fall in _largest_first(by_play))
    mistakes = tuple(islice(filter(None, suspects), _MOST))
    return ChanceReview(tuple(chances), mistakes, tuple(_largest_first(by_luck)[:_MOST]))


def _largest_first(falls: list[Fall]) -> list[Fall]:
    return sorted(falls, key=lambda fall: -fall.size)


def _mistake(player: PractisedPlayer, game: Game, fall: Fall) -> Mistake | None:
    """A fall is a mistake only if another move was clearly better."""
    played = game.moves[fall.move - 1]
    if player.is_good(played):
        return None
    found = judgement(player, played)
    return Mistake(
        fall.move,
        played,
        found.best,
        fall.before,
        fall.after,
        found.best_chance,
        found.reason,
        player.strategy,
    )
