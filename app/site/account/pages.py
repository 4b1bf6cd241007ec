"""Downloading and deleting a player's data, and going back to one of their games."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import IO

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse

from app.platform.database.connection import Outage
from app.platform.web import notices
from app.platform.web.rendering import redirect
from app.play import addresses, history
from app.play import store as game_store
from app.play.pages import page
from app.play.players import store as players
from app.play.visit import CurrentVisit
from app.site.account import chores, erasing, export

router = APIRouter()

_CHUNK_BYTES = 64 * 1024


@router.get("/me/export")
def download(visit: CurrentVisit) -> Response:
    file = export.download(visit)
    headers = {
        "Content-Disposition": f'attachment; filename="idle-year-{visit.today}.json"',
        "Content-Length": str(file.seek(0, os.SEEK_END)),
    }
    return StreamingResponse(_chunks(file), media_type="application/json", headers=headers)


@router.get("/me/delete")
def ask_to_delete(visit: CurrentVisit) -> Response:
    if (player := visit.player) and visit.drawn_for:
        return page(visit, "site/delete.html", player=player)
    return redirect(visit.request, visit.stamped("/me/delete") if player else "/me")


@router.post("/me/delete")
def delete(visit: CurrentVisit) -> Response:
    with visit.writing_for_player() as (records, leaver, _):
        theirs = players.tokens_of(records, leaver.id, visit.tokens)
        erasing.begin(records, leaver, visit.now)
    visit.drop_tokens(theirs)
    chores.finish_or_defer(visit, leaver.id)
    return notices.leave(visit.request, "deleted", "/me")


@router.get("/resume/{game_id}")
def resume(visit: CurrentVisit, game_id: str) -> Response:
    """Opens this game. A merge can leave two games of one deal, and the deal's address opens the latest."""
    with visit.reading() as (records, player):
        game = game_store.get(records, player, game_id)
        is_behind = (
            not (game.superseded or game.deadline) and game_store.latest(records, player, game.deal) != game
        )
    if is_behind:
        with suppress(Outage), visit.writing() as (records, player):
            history.bring_forward(records, game_store.get(records, player, game_id).id, visit.now)
    return redirect(visit.request, addresses.of_game(game))


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        while chunk := file.read(_CHUNK_BYTES):
            yield chunk
