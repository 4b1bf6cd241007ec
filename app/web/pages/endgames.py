"""The endgame ladder."""

from fastapi import APIRouter, Response

from app.analysis.endgames import RUNGS
from app.web import addresses
from app.web.actions import ladder
from app.web.rendering import page, redirect
from app.web.visit import CurrentVisit

router = APIRouter()


@router.get("/endgames")
def endgames(visit: CurrentVisit) -> Response:
    won = ladder.rungs_won(visit)
    reached = min(max(won, default=0) + 1, len(RUNGS))
    return page(visit.request, "endgames.html", sizes=RUNGS, rungs_won=won, reached=reached)


@router.get("/endgames/{rung}")
def new_endgame(visit: CurrentVisit, rung: str) -> Response:
    return redirect(visit.request, addresses.of_game(ladder.new_endgame(visit, rung)))
