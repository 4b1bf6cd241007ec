"""The part of a result that needs a search, and so follows the last move."""

from fastapi import APIRouter, Response

from app.web import addresses
from app.web.actions import debriefs, games
from app.web.rendering import page
from app.web.visit import CurrentVisit

router = APIRouter()


@router.get("/play/{rules}/{deal}/debrief")
def debrief(visit: CurrentVisit) -> Response:
    game = games.latest(visit, *addresses.deal_at(visit.request))
    if not game.outcome.is_over:
        return Response(status_code=204)  # It has been reopened meanwhile.
    return page(visit.request, "parts/debrief.html", game=game, debrief=debriefs.of(visit, game), again=True)
