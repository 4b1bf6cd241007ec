"""The endgame ladder and the lesson on sweepers."""

from fastapi import APIRouter, Response

from app.analysis.endgames import RUNGS, endgame
from app.game import Deal
from app.rules.deals import random_number
from app.rules.errors import NotFound, quoted
from app.store import finishes
from app.web import addresses
from app.web.rendering import page, redirect
from app.web.views import ladder, lesson
from app.web.visit import CurrentVisit

router = APIRouter()


@router.get("/endgames")
def endgames(visit: CurrentVisit) -> Response:
    with visit.reading() as (connection, player):
        sizes_won = finishes.typed_sizes_won(connection, player.id, ladder.RULES) if player else set()
    reached = ladder.rung_reached(sizes_won)
    return page(visit.request, "endgames.html", sizes=RUNGS, sizes_won=sizes_won, reached=reached)


@router.get("/endgames/{rung}")
def new_endgame(visit: CurrentVisit, rung: str) -> Response:
    size = {str(number): size for number, size in enumerate(RUNGS, 1)}.get(rung.lstrip("0"))
    if size is None:
        raise NotFound(f"There is no rung {quoted(rung)}. The ladder runs from 1 to {len(RUNGS)}.")
    seed = random_number()
    deck = visit.answer(visit.search(("endgame", size, seed), lambda _: endgame(size, seed)))
    return redirect(visit.request, addresses.of_deal(Deal(ladder.RULES, deck)))


@router.get("/lesson")
def sweeper_lesson(visit: CurrentVisit) -> Response:
    return redirect(visit.request, addresses.of_deal(lesson.DEAL))
