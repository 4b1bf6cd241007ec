"""Replays of finished games."""

from fastapi import APIRouter, Response

from app.store import aid, finishes
from app.web.actions import coach, games
from app.web.rendering import page, redirect
from app.web.views.film import Film
from app.web.visit import CurrentVisit

router = APIRouter(prefix="/replay")


@router.get("/{finish_id}")
def replay(visit: CurrentVisit, finish_id: str, at: int = 0) -> Response:
    with visit.reading() as (records, player):
        finish = finishes.get(records, finish_id)
        name = finishes.name_of(records, finish.player_id, player)
        may_watch = aid.may_watch(records, player, finish.player_id, finish.game.deal)
    if not may_watch:
        return page(visit.request, "replay_ask.html", finish=finish, name=name)
    games.end_pause(visit, finish.game.deal)
    return page(visit.request, "replay.html", finish=finish, name=name, film=Film(finish.game, at))


@router.post("/{finish_id}")
def agree_to_watch(visit: CurrentVisit, finish_id: str) -> Response:
    with visit.reading() as (records, player):
        finish = finishes.get(records, finish_id)
        may_watch = aid.may_watch(records, player, finish.player_id, finish.game.deal)
    if not may_watch:
        coach.accept_help(visit, finish.game.deal)
    return redirect(visit.request, f"/replay/{finish.id}")
