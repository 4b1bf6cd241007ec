"""A game as the practised player sees it: the chance at each move, and where it fell."""

from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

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


@dataclass(frozen=True)
class Judgement:
    is_good: bool  # Nearly as good as the best.
    chance: float
    best: Move
    best_chance: float
    reason: Reason  # For the move if it is good, or else against it.


def review_by_chance(game: Game, strategy: str | None = None) -> ChanceReview | None:
    """Follows the chance through a game. None under a rule set that has no practised player."""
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
    best_chance = player.chance_after(player.ranked_moves()[0])
    if player.is_nearly(max(fall.after, player.chance_after(played)), best_chance):
        return None
    better, reason = player.improve_on(played)
    with_better = player.chance_after(better)
    return Mistake(fall.move, played, better, fall.before, fall.after, with_better, reason, player.strategy)


def judge(game: Game, move: Move, strategy: str | None = None) -> Judgement | None:
    """How a legal move compares with the best. None under a house rule that has no practised player."""
    player = practised_at(game, strategy)
    if player is None:
        return None
    best, chance = player.ranked_moves()[0], player.chance_after(move)
    if player.is_nearly(chance, player.chance_after(best)):
        return Judgement(True, chance, best, player.chance_after(best), player.reason_for(move))
    best, reason = player.improve_on(move)
    return Judgement(False, chance, best, player.chance_after(best), reason)
