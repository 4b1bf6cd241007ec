"""The weekly league."""

from datetime import date
from typing import Annotated, Self

from fastapi import Query
from pydantic import BaseModel, Field

from app.features.league import actions
from app.features.league.store import Scorecard
from app.platform.web.api import new_router
from app.play.visit import CurrentVisit

router = new_router()


class LeagueEntry(BaseModel):
    rank: int | None
    name: str
    scores: list[int | None] = Field(description="Monday to Sunday; null for a day that does not count")
    total: int

    @classmethod
    def of(cls, scorecard: Scorecard) -> Self:
        scores = [day.score if day else None for day in scorecard.scores]
        return cls(rank=scorecard.rank, name=scorecard.name, scores=scores, total=scorecard.total)


class League(BaseModel):
    days: list[date]
    entries: list[LeagueEntry]


@router.get("/league/{rules}")
def weekly_league(
    visit: CurrentVisit,
    rules: str,
    week: Annotated[str, Query(description="Any date in it; today by default")] = "",
    club: Annotated[str, Query(description="The id of a club of yours; everyone by default")] = "",
    aid: Annotated[str, Query(description="none leaves out days with undo, and second tries")] = "",
) -> League:
    chosen = actions.read_week(visit, rules, week)
    scorecards = actions.table(visit, chosen, club.strip(), actions.read_view(aid))
    return League(days=chosen.days, entries=[LeagueEntry.of(scorecard) for scorecard in scorecards])
