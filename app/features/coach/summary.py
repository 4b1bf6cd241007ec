"""What the coach says of a finished game unasked. It names no card and no move, and so is no aid."""

from dataclasses import dataclass, replace

from app.engine.coaching.crowd import par
from app.engine.coaching.mistakes import Mistake, review_by_chance
from app.engine.errors import Busy
from app.engine.game import Game
from app.engine.solving.solver import Solution, solve
from app.features.coach.store import share_beaten
from app.platform.rates import TooFast
from app.platform.searches.answers import Search
from app.play.visit import Visit

_KEEP_SECONDS = 300
_PATIENCE_SECONDS = 1


@dataclass(frozen=True)
class Summary:
    par: int | None
    best: Solution | None  # Its score may be told; its moves may not.
    mistakes: tuple[Mistake, ...] | None  # The costliest first. None under rules with no crowd.
    habit: str | None  # The one to learn.
    share_beaten: float | None = None


def of(visit: Visit, game: Game) -> Summary | None:
    """The summary of a finished game, or None unless it is known in a moment."""
    try:
        found = visit.answer(search(visit, game), _PATIENCE_SECONDS)
    except (Busy, TooFast):
        return None
    if not game.deal.number:
        return found
    with visit.site.database.reading() as records:
        return replace(found, share_beaten=share_beaten(records, game.deal.rules, game.outcome.score))


def search(visit: Visit, game: Game) -> Search[Summary]:
    seconds = visit.site.settings.search_seconds
    key = ("summary", game.deal, game.moves, game.strategy, game.past_strategies)
    return Search(key, lambda: _summarise(game, seconds), _KEEP_SECONDS)


def _summarise(game: Game, seconds: float) -> Summary:
    review = review_by_chance(game)
    mistakes = review.mistakes if review else None
    # A win that takes sight of the stock is no measure of a player, where par can be had.
    best = None if review and game.deal.rules.hides_cards else solve(game.position_after(0), seconds)
    return Summary(par(game.deal), best, mistakes, habit_to_learn(game, mistakes or ()))


def habit_to_learn(game: Game, mistakes: tuple[Mistake, ...]) -> str | None:
    """That of the costliest mistake which broke one."""
    return next(filter(None, (game.coach.habit_of(mistake.reason) for mistake in mistakes)), None)
