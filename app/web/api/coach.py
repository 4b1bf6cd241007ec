"""The coach."""

from pydantic import BaseModel, Field

from app.analysis.solver import Verdict
from app.web.actions import coach, games
from app.web.api import new_router
from app.web.visit import CurrentVisit

router = new_router()


class HintAnswer(BaseModel):
    verdict: Verdict
    move: str | None = Field(description="Null when the game is over")


class ChancesAnswer(BaseModel):
    verdict: Verdict
    last_winnable: int | None = Field(description="How many moves to keep to have a game that can be won")


class ReviewAnswer(BaseModel):
    best: int = Field(description="The best score that the deal allows")
    turning_point: int | None = Field(description="The number, from 1, of the move that put it out of reach")
    line: list[str] = Field(description="Reaches best from just before that move")
    proved: bool = Field(description="False when the search ran out of time")


@router.post("/games/{id}/hint")
def hint(visit: CurrentVisit, id: str) -> HintAnswer:
    """Sets the aid of every game with these cards to solver."""
    found = coach.hint(visit, games.get(visit, id))
    return HintAnswer(verdict=found.verdict, move=found.move)


@router.post("/games/{id}/chances")
def chances(visit: CurrentVisit, id: str) -> ChancesAnswer:
    """Can I still win? Sets the aid of every game with these cards to solver."""
    found = coach.chances(visit, games.get(visit, id))
    return ChancesAnswer(verdict=found.verdict, last_winnable=found.last_winnable)


@router.post("/games/{id}/review")
def review(visit: CurrentVisit, id: str) -> ReviewAnswer:
    """Sets the aid of every game with these cards to solver."""
    found = coach.finished_review(visit, games.get(visit, id))
    return ReviewAnswer(
        best=found.best, turning_point=found.turning_point, line=list(found.line), proved=found.proved
    )
