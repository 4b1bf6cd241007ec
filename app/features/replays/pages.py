"""Replays of finished games."""

from fastapi import APIRouter, Response

from app.features.analysis.place import Place
from app.features.coach import actions as coach
from app.platform.web.rendering import page, redirect
from app.play import actions as games
from app.play import aid, finishes
from app.play.playback import Playback
from app.play.visit import CurrentVisit

router = APIRouter(prefix="/replay")


@router.get("/{finish_id}")
def replay(visit: CurrentVisit, finish_id: str, at: int = 0, analyse: bool = False) -> Response:
    with visit.reading() as (records, player):
        finish = finishes.get(records, finish_id)
        name = finishes.name_of(records, finish.player_id, player)
        may_watch = aid.may_watch(records, player, finish.player_id, finish.game.deal)
    if not may_watch:
        at_stake = coach.at_stake(visit, finish.game.deal)
        return page(visit.request, "replays/ask.html", finish=finish, name=name, at_stake=at_stake)
    if analyse:
        game, is_own = finish.game, player and player.id == finish.player_id
        place = Place(
            game.deal, played=game.moves, strategy=game.strategy, game_id=finish.game_id if is_own else ""
        )
        return redirect(visit.request, place.in_game(at).address)
    games.ask_if_paused(visit, finish.game.deal)
    sender = player if player and player.id == finish.player_id else None
    return page(
        visit.request,
        "replays/replay.html",
        finish=finish,
        name=name,
        sender=sender,
        playback=Playback(finish.game, at),
    )
