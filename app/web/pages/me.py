"""A player's own page: their name, figures and games."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.rules.errors import Unreadable
from app.store import finishes, games, statistics
from app.web.actions import account
from app.web.actions.days import standing_days
from app.web.rendering import page, redirect
from app.web.visit import CurrentVisit, Visit

router = APIRouter(prefix="/me")

_RECENT_GAMES = 12


@router.get("")
def my_page(visit: CurrentVisit, done: str = "") -> Response:
    return _my_page(visit, done=done)


@router.post("/name")
def rename(visit: CurrentVisit, name: Annotated[str, Form()] = "") -> Response:
    try:
        account.rename(visit, name)
    except Unreadable as refusal:
        return _my_page(visit, refusal=refusal, typed_name=name)
    return redirect(visit.request, "/me?done=rename")


def _my_page(
    visit: Visit, done: str = "", refusal: Unreadable | None = None, typed_name: str = ""
) -> Response:
    with visit.reading() as (records, player):
        figures = statistics.figures(records, player) if player else []
        recent = games.played(records, player, _RECENT_GAMES) if player else []
        finish_aids = finishes.aids_of(records, [game.finish_id for game in recent if game.finish_id])
    return page(
        visit.request,
        "me.html",
        422 if refusal else 200,
        player=player,
        all_figures=figures,
        recent=recent,
        finish_aids=finish_aids,
        daily_streaks={days.rules: days.streak for days in standing_days(visit)},
        done=done,
        refusal=refusal,
        typed_name=typed_name,
    )
