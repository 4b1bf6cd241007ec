"""A review as its page tells it: one moment of the game at a time, shown on the cards."""

from dataclasses import dataclass

from propcache import cached_property

from app.engine.coaching.mistakes import Mistake
from app.engine.coaching.review import Review
from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason
from app.play.film import Film, mark_also

_LOWEST_BAR = 0.1


@dataclass(frozen=True)
class Moment:
    made: int  # Moves before it.
    played: Move
    better: Move
    reason: Reason | None
    mistake: Mistake | None = None  # None for the proved turning point.


@dataclass(frozen=True)
class Story:
    game: Game
    review: Review

    @cached_property
    def moments(self) -> list[Moment]:
        """The mistakes. The turning point stands in for them only where it takes no sight of hidden cards."""
        review = self.review
        if review.by_chance and (review.by_chance.mistakes or self.game.deal.rules.hides_cards):
            return [
                Moment(each.move - 1, each.played, each.better, each.reason, each)
                for each in review.by_chance.mistakes
            ]
        if review.turning_point is None:
            return []
        return [Moment(self.fork, self.game.moves[self.fork], review.line[0], review.reason)]

    @property
    def fork(self) -> int:
        """How many of the player's moves the best line begins with."""
        point = self.review.turning_point
        return len(self.game.moves) if point is None else point - 1

    @property
    def could_be_won(self) -> bool:
        return self.game.family.outcome(self.review.best).won

    @property
    def was_hopeless(self) -> bool:
        return not self.could_be_won and self.review.outlook[0].proved

    @cached_property
    def falls(self) -> dict[int, str]:
        """By the number of the move."""
        luck = self.review.by_chance.bad_luck if self.review.by_chance else ()
        return {fall.move: "luck" for fall in luck} | {moment.made + 1: "mistake" for moment in self.moments}

    @property
    def outlook_heights(self) -> list[float]:
        losses = [point.score - self.review.best for point in self.review.outlook]
        return [1 - (1 - _LOWEST_BAR) * loss / max(1, *losses) for loss in losses]

    def film(self, at: int) -> Film:
        film = Film(self.game, at, {moment.made: moment.better for moment in self.moments})
        for moment in self.moments:
            mark_also(
                film.frames[moment.made].felt,
                moment.mistake.strategy if moment.mistake else None,
                moment.reason,
            )
        return film

    def best_film(self, at: int) -> Film:
        return Film(Game(self.game.deal, self.game.moves[: self.fork] + self.review.line), at)
