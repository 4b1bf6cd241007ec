"""The part of a result that needs a search, and so follows the last move."""

from fastapi import APIRouter, Response

from app.features.coach import summary
from app.platform.web.rendering import page
from app.play import actions as games
from app.play.press import Press
from app.play.visit import CurrentVisit

router = APIRouter()


@router.get("/table/summary")
def debrief(visit: CurrentVisit) -> Response:
    game = games.named(visit, Press.read(dict(visit.request.query_params)))
    if not game.outcome.is_over:
        return Response(status_code=204)  # It has been reopened meanwhile.
    return page(visit.request, "coach/summary.html", game=game, debrief=summary.of(visit, game), again=True)
