"""The endgame ladder."""

from fastapi import APIRouter, Response

from app.features.endgames import actions
from app.platform.web.rendering import redirect
from app.play import addresses
from app.play.visit import CurrentVisit

router = APIRouter()


@router.get("/endgames/{rung}")
def new_endgame(visit: CurrentVisit, rung: str) -> Response:
    return redirect(visit.request, addresses.of_game(actions.new_endgame(visit, rung)))
