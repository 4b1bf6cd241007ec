"""Replays of finished games."""

from fastapi import APIRouter, Response

from app.store import finishes
from app.store.finishes import Finish
from app.web.actions import coach
from app.web.rendering import page, redirect
from app.web.views.film import Film
from app.web.visit import CurrentVisit, Visit

router = APIRouter(prefix="/replay")


@router.get("/{finish_id}")
def replay(visit: CurrentVisit, finish_id: str, at: int = 0) -> Response:
    finish, name = _find(visit, finish_id)
    if not coach.may_watch(visit, finish):
        return page(visit.request, "replay_ask.html", finish=finish, name=name)
    return page(visit.request, "replay.html", finish=finish, name=name, film=Film(finish.game, at))


@router.post("/{finish_id}")
def agree_to_watch(visit: CurrentVisit, finish_id: str) -> Response:
    finish, _ = _find(visit, finish_id)
    if not coach.may_watch(visit, finish):
        coach.accept_help(visit, finish.game.deal)
    return redirect(visit.request, f"/replay/{finish.id}")


def _find(visit: Visit, finish_id: str) -> tuple[Finish, str]:
    with visit.site.database.reading() as connection:
        return finishes.get(connection, finish_id)
