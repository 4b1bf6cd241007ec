"""Replays of finished games."""

from fastapi import APIRouter, Response

from app.features.coach import actions as coach
from app.platform.web.rendering import page
from app.play import actions as games
from app.play import aid, finishes
from app.play.film import Film
from app.play.visit import CurrentVisit

router = APIRouter(prefix="/replay")


@router.get("/{finish_id}")
def replay(visit: CurrentVisit, finish_id: str, at: int = 0) -> Response:
    with visit.reading() as (records, player):
        finish = finishes.get(records, finish_id)
        name = finishes.name_of(records, finish.player_id, player)
        may_watch = aid.may_watch(records, player, finish.player_id, finish.game.deal)
    if not may_watch:
        at_stake = coach.at_stake(visit, finish.game.deal)
        return page(visit.request, "replays/ask.html", finish=finish, name=name, at_stake=at_stake)
    games.ask_if_paused(visit, finish.game.deal)
    return page(visit.request, "replays/replay.html", finish=finish, name=name, film=Film(finish.game, at))
