"""Leaderboards."""

from typing import Annotated, Self

from fastapi import Query
from pydantic import BaseModel

from app.features.boards import actions
from app.features.boards.store import Entry
from app.platform.web.api import AID, new_router
from app.play.visit import CurrentVisit

router = new_router()


class BoardEntry(BaseModel):
    rank: int | None
    name: str
    score: int
    aid: str = AID
    seconds: float
    deal: str
    finish: str

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(
            rank=entry.rank,
            name=entry.name,
            score=entry.score,
            aid=entry.aid.label,
            seconds=entry.milliseconds / 1000,
            deal=entry.deal,
            finish=entry.finish_id,
        )


class Leaderboard(BaseModel):
    entries: list[BoardEntry]


@router.get("/leaderboard/{rules}")
def leaderboard(
    visit: CurrentVisit,
    rules: str,
    deal: Annotated[str, Query(description="A deal number; all deals by default")] = "",
    period: Annotated[str, Query(description="today, week or all")] = "all",
    aid: Annotated[str, Query(description="The most help allowed: none, undo or solver")] = "undo",
) -> Leaderboard:
    entries = actions.entries(visit, actions.read_board(visit, rules, deal, period, aid))
    return Leaderboard(entries=[BoardEntry.of(entry) for entry in entries])
