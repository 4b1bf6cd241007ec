"""The part of a result that needs a search, and so follows the last move."""

from fastapi import APIRouter, Response

from app.features.coach import summary
from app.platform.web.rendering import page
from app.play import actions as games
from app.play import addresses
from app.play.visit import CurrentVisit

router = APIRouter()


@router.get("/play/{rules}/{deal}/debrief")
def debrief(visit: CurrentVisit) -> Response:
    game = games.latest(visit, *addresses.deal_at(visit.request))
    if not game.outcome.is_over:
        return Response(status_code=204)  # It has been reopened meanwhile.
    return page(visit.request, "coach/summary.html", game=game, debrief=summary.of(visit, game), again=True)
