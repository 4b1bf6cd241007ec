"""A review as the analysis board shows it. It leaves out whatever would give away unseen cards."""

from dataclasses import dataclass

from propcache import cached_property

from app.engine.coaching.mistakes import Mistake
from app.engine.coaching.review import Review
from app.engine.game import Game
from app.engine.position import Move
from app.engine.reason import Reason


@dataclass(frozen=True)
class ProvedMistake:
    """The turning point, under rules that have no chance to judge by."""

    move: int  # Its number, from 1.
    played: Move
    better: Move
    reason: Reason | None
    strategy: None = None


@dataclass(frozen=True)
class ShownReview:
    game: Game
    review: Review

    @cached_property
    def has_proof(self) -> bool:
        """The solver sees the stock, so its proofs show only once the game is over or has no card unseen."""
        return self.game.outcome.is_over or not self.game.unseen

    @cached_property
    def mistakes(self) -> tuple[Mistake | ProvedMistake, ...]:
        """The costliest first. No move is blamed for cards that were then out of sight."""
        review, moves = self.review, self.game.moves
        if review.by_chance:
            return review.by_chance.mistakes
        point = review.turning_point
        if point is None or Game(self.game.deal, moves[: point - 1]).unseen:
            return ()
        return (ProvedMistake(point, moves[point - 1], review.line[0], review.reason),)

    def mistake_after(self, made: int) -> Mistake | ProvedMistake | None:
        return next((mistake for mistake in self.mistakes if mistake.move == made + 1), None)

    def mistake_following(self, mistake: Mistake | ProvedMistake | None) -> Mistake | ProvedMistake | None:
        """The next mistake in order of cost. After the last one, or with none given, it is the first."""
        later = self.mistakes[self.mistakes.index(mistake) + 1 :] if mistake else ()
        return next((each for each in (*later, *self.mistakes) if each is not mistake), None)

    @property
    def could_be_won(self) -> bool:
        return self.game.family.outcome(self.review.best).won

    @property
    def kinds_of_fall(self) -> dict[int, str]:
        """By the number of the move."""
        luck = self.review.by_chance.bad_luck if self.review.by_chance else ()
        return {fall.move: "luck" for fall in luck} | {mistake.move: "mistake" for mistake in self.mistakes}

    @property
    def heights(self) -> list[float]:
        """Of the graph, from 0 to 1: the expected score, or else the best score within reach."""
        by_chance = self.review.by_chance
        proved = [each.score if self.has_proof else 0 for each in self.review.outlook]
        scores = by_chance.expected if by_chance else proved
        return [score / max(1, *scores) for score in scores]
