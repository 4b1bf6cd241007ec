"""Milestones, worked out from a player's finishes of numbered deals."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, Self

from sqlmodel import and_, bindparam, case, col, func, select, text

from app.engine.coaching.grades import Grade, listed_grade, offers_grades
from app.engine.rule_set import RuleSet
from app.platform.database.connection import Records
from app.play.aid import Aid
from app.play.finishes import Finish
from app.play.rows import FinishRow

_IS_NUMBERED = col(FinishRow.deal).is_not(None)

# The best score at each level of aid, with a row of its own for each deal that was won unaided.
_DEAL_WON = case(
    (and_(FinishRow.aid == Aid.NONE.value, FinishRow.score == bindparam("win")), FinishRow.deal)
).label("won")
_BEST = (
    select(FinishRow.aid, func.min(FinishRow.score), _DEAL_WON)
    .where(FinishRow.player_id == bindparam("player"), FinishRow.rules == bindparam("rule_set"), _IS_NUMBERED)
    .group_by(col(FinishRow.aid), text("won"))
)
_BEST_BEFORE = _BEST.where(col(FinishRow.finished_at) < bindparam("before"))


class Milestone(NamedTuple):
    name: str  # "score", "win", "unaided", or the grade of a deal that was won unaided.
    score: int | None = None


@dataclass(frozen=True)
class Record:
    """What a player has done under one rule set."""

    rules: RuleSet
    best_by_aid: dict[Aid, int]
    unaided_wins: list[Grade | None]  # Each is its deal's grade, if that is listed.

    def best(self, most_aid: Aid = Aid.SOLVER) -> int | None:
        return min((score for aid, score in self.best_by_aid.items() if aid <= most_aid), default=None)

    def with_finish(self, finish: Finish) -> Self:
        best = min(finish.score, self.best_by_aid.get(finish.aid, finish.score))
        is_unaided_win = finish.aid == Aid.NONE and finish.game.outcome.won
        won = [listed_grade(self.rules, finish.game.deal.number)] if is_unaided_win else []
        return type(self)(self.rules, self.best_by_aid | {finish.aid: best}, self.unaided_wins + won)

    @property
    def milestones(self) -> dict[Milestone, bool]:
        """Each in its order, and whether it has been reached."""
        family, best = self.rules.family, self.best()
        reached = {
            Milestone("score", most): best is not None and best <= most for most in family.milestone_scores
        }
        reached[Milestone("win")] = best == family.winning_score
        reached[Milestone("unaided")] = bool(self.unaided_wins)
        for grade in ("medium", "hard") if offers_grades(self.rules) else ():
            reached[Milestone(grade)] = grade in self.unaided_wins
        return reached

    @property
    def next_milestone(self) -> Milestone | None:
        return next((milestone for milestone, is_reached in self.milestones.items() if not is_reached), None)


def record_of(records: Records, player_id: str, rules: RuleSet, before: datetime | None = None) -> Record:
    whose = {"player": player_id, "rule_set": rules.name, "win": rules.family.winning_score, "before": before}
    rows = records.exec(_BEST_BEFORE if before else _BEST, params=whose).all()
    grades = [listed_grade(rules, int(deal)) for _, _, deal in rows if deal]
    return Record(rules, {Aid(aid): score for aid, score, _ in sorted(rows, key=lambda row: -row[1])}, grades)
