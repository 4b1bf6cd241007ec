"""Milestones, worked out from a player's finishes of numbered deals."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from sqlmodel import col, func, select

from app.engine.coaching.grades import listed_grade, offers_grades
from app.engine.rule_set import RuleSet
from app.platform.database.connection import Records
from app.play.aid import Aid
from app.play.finishes import Finish
from app.play.rows import FinishRow


class Milestone(NamedTuple):
    name: str  # "score", "win", "unaided", or the grade of a deal that was won unaided.
    score: int | None = None


@dataclass(frozen=True)
class Record:
    """What a player has done under one rule set."""

    rules: RuleSet
    best_by_aid: dict[Aid, int]
    grades_won: frozenset[str | None]  # Unaided.

    def best(self, most_aid: Aid = Aid.SOLVER) -> int | None:
        return min((score for aid, score in self.best_by_aid.items() if aid <= most_aid), default=None)

    def with_finish(self, finish: Finish) -> Self:
        best = min(finish.score, self.best_by_aid.get(finish.aid, finish.score))
        is_unaided_win = finish.aid == Aid.NONE and finish.game.outcome.won
        won = {listed_grade(self.rules, finish.game.deal.number)} if is_unaided_win else set()
        return type(self)(self.rules, self.best_by_aid | {finish.aid: best}, self.grades_won | won)

    @property
    def milestones(self) -> dict[Milestone, bool]:
        """Each in its order, and whether it has been reached."""
        family, best = self.rules.family, self.best()
        reached = {
            Milestone("score", most): best is not None and best <= most for most in family.milestone_scores
        }
        reached[Milestone("win")] = best == family.winning_score
        reached[Milestone("unaided")] = bool(self.grades_won)
        for grade in ("medium", "hard") if offers_grades(self.rules) else ():
            reached[Milestone(grade)] = grade in self.grades_won
        return reached

    @property
    def next_milestone(self) -> Milestone | None:
        return next((milestone for milestone, is_reached in self.milestones.items() if not is_reached), None)


def record_of(records: Records, player_id: str, rules: RuleSet, before: datetime | None = None) -> Record:
    own = [
        col(FinishRow.player_id) == player_id,
        col(FinishRow.rules) == rules.name,
        col(FinishRow.deal).is_not(None),
    ]
    if before:
        own.append(col(FinishRow.finished_at) < before)
    best = records.exec(
        select(FinishRow.aid, func.min(FinishRow.score)).where(*own).group_by(col(FinishRow.aid))
    )
    won = select(FinishRow.deal).where(*own).filter_by(aid=Aid.NONE.value, score=rules.family.winning_score)
    best_by_aid = {Aid(aid): score for aid, score in best}
    grades = frozenset(listed_grade(rules, int(deal)) for deal in records.exec(won) if deal)
    return Record(rules, best_by_aid, grades)
