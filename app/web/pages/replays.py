"""Replays of finished games."""

from fastapi import APIRouter, Response

from app.store import attempts, finishes
from app.store.tables import Aid
from app.web.actions import coach
from app.web.rendering import page, redirect
from app.web.views.film import Film
from app.web.visit import CurrentVisit

router = APIRouter(prefix="/replay")


@router.get("/{finish_id}")
def replay(visit: CurrentVisit, finish_id: str, at: int = 0) -> Response:
    with visit.reading() as (connection, player):
        finish, name = finishes.get(connection, finish_id)
        is_own = player is not None and player.id == finish.player_id
        may_watch = is_own or attempts.aid_at_start(connection, player, finish.game.deal) == Aid.SOLVER
    if not may_watch:
        return page(visit.request, "replay_ask.html", finish=finish, name=name)
    return page(visit.request, "replay.html", finish=finish, name=name, film=Film(finish.game, at))


@router.post("/{finish_id}")
def agree_to_watch(visit: CurrentVisit, finish_id: str) -> Response:
    with visit.reading() as (connection, player):
        finish, _ = finishes.get(connection, finish_id)
    if player is None or player.id != finish.player_id:
        coach.accept_help(visit, finish.game.deal)
    return redirect(visit.request, f"/replay/{finish.id}")
