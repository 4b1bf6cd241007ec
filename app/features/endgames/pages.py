"""The endgame ladder."""

from fastapi import APIRouter, Response

from app.features.endgames import actions
from app.games.accordion.endgames import RUNGS
from app.platform.web.rendering import redirect
from app.play import addresses
from app.play.pages import page
from app.play.visit import CurrentVisit

router = APIRouter()


@router.get("/endgames")
def endgames(visit: CurrentVisit) -> Response:
    won = actions.rungs_won(visit)
    reached = min(max(won, default=0) + 1, len(RUNGS))
    return page(visit, "endgames/ladder.html", sizes=RUNGS, rungs_won=won, reached=reached)


@router.get("/endgames/{rung}")
def new_endgame(visit: CurrentVisit, rung: str) -> Response:
    return redirect(visit.request, addresses.of_game(actions.new_endgame(visit, rung)))
