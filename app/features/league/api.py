"""The weekly league, and clubs."""

from datetime import date
from typing import Annotated, Self

from fastapi import Query
from pydantic import BaseModel, Field

from app.features.clubs import actions as clubs
from app.features.league import actions
from app.features.league.store import Line
from app.platform.web.api import Body, new_router
from app.play.visit import CurrentVisit

router = new_router()


class LeagueEntry(BaseModel):
    rank: int | None
    name: str
    scores: list[int | None] = Field(description="Monday to Sunday; null for a day that does not count")
    total: int

    @classmethod
    def of(cls, line: Line) -> Self:
        scores = [day.score if day else None for day in line.scores]
        return cls(rank=line.rank, name=line.name, scores=scores, total=line.total)


class League(BaseModel):
    days: list[date]
    entries: list[LeagueEntry]


class ClubName(Body):
    name: str


class Invitation(Body):
    invite: str = Field(description="The secret, or the whole link")


class Club(BaseModel):
    id: str
    name: str


class NewClub(Club):
    invite: str = Field(description="Its link is /clubs/join#{invite}")


@router.get("/league/{rules}")
def weekly_league(
    visit: CurrentVisit,
    rules: str,
    week: Annotated[str, Query(description="Any date in it; today by default")] = "",
    club: Annotated[str, Query(description="The id of a club of yours; everyone by default")] = "",
) -> League:
    chosen = actions.read_week(visit, rules, week)
    lines = actions.table(visit, chosen, club.strip())
    return League(days=chosen.days, entries=[LeagueEntry.of(line) for line in lines])


@router.post("/clubs", status_code=201)
def create_club(visit: CurrentVisit, body: ClubName) -> NewClub:
    club = clubs.create(visit, body.name)
    return NewClub(id=club.id, name=club.name, invite=club.invite)


@router.post("/clubs/join")
def join_club(visit: CurrentVisit, body: Invitation) -> Club:
    club = clubs.join(visit, body.invite)
    return Club(id=club.id, name=club.name)


@router.delete("/clubs/{id}/members/me", status_code=204)
def leave_club(visit: CurrentVisit, id: str) -> None:
    clubs.leave(visit, id)
