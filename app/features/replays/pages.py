"""Replays of finished games."""

from fastapi import APIRouter, Response

from app.features.analysis.place import Place
from app.platform.web.rendering import redirect
from app.play import consent, finishes
from app.play.pages import page
from app.play.playback import Playback
from app.play.visit import CurrentVisit

router = APIRouter(prefix="/replay")


@router.get("/{finish_id}")
def replay(visit: CurrentVisit, finish_id: str, at: int = 0, analyse: bool = False) -> Response:
    with visit.reading() as (records, player):
        finish = finishes.get(records, finish_id)
        name = finishes.name_of(records, finish.player_id, player)
    sender = player if player and player.id == finish.player_id else None
    if sender is None:
        try:
            consent.before_showing(visit, finish.game.deal)
        except consent.Question as question:
            return page(visit, "replays/question.html", question=question, finish=finish, name=name)
    if analyse:
        place = Place.reviewing(finish.game, finish.game_id if sender else "")
        return redirect(visit.request, place.in_game(at).address)
    return page(
        visit,
        "replays/replay.html",
        finish=finish,
        name=name,
        sender=sender,
        playback=Playback(finish.game, at),
    )
