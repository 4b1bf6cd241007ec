"""A player's own page: their name, figures, challenges and games."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from app.engine.errors import Unreadable
from app.features.challenges import store as challenges
from app.features.daily.actions import standing_days
from app.features.practice import reviews
from app.features.ratings import actions as ratings
from app.features.ratings.api import OwnRating
from app.features.statistics import histogram
from app.features.statistics import store as statistics
from app.platform.web import notices
from app.platform.web.api import Body, new_router
from app.platform.web.rendering import page
from app.play import history, strict
from app.play.players import store as players
from app.play.players.names import read_name
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/me")
api = new_router()

_RECENT_GAMES, _GAMES_A_PAGE = 8, 30
_RECENT_CHALLENGES = 6


@router.get("")
def my_page(visit: CurrentVisit) -> Response:
    return _my_page(visit)


@router.get("/games")
def all_games(visit: CurrentVisit, after: str = "") -> Response:
    strict.catch_up_player(visit)
    with visit.reading() as (records, player):
        games = history.page(records, player, _GAMES_A_PAGE, after)
    return page(visit.request, "site/my_games.html", games=games, is_first_page=not after)


class Name(Body):
    name: str


class Me(BaseModel):
    name: str | None = Field(description="Null for someone who has not played")
    ratings: dict[str, OwnRating | None]


@api.get("/me")
def me(visit: CurrentVisit) -> Me:
    own = {rules.name: OwnRating.of(rating) for rules, rating in ratings.own_ratings(visit).items()}
    with visit.reading() as (_, player):
        return Me(name=player.name if player else None, ratings=own)


@api.put("/me")
def set_name(visit: CurrentVisit, body: Name) -> Name:
    name = read_name(body.name)
    with visit.writing_as_player() as (records, player):
        return Name(name=players.rename(records, player, name).name)


@router.post("/name")
def rename(visit: CurrentVisit, name: Annotated[str, Form()] = "") -> Response:
    try:
        set_name(visit, Name(name=name))
    except Unreadable as refusal:
        return _my_page(visit, refusal=refusal, typed_name=name)
    return notices.leave(visit.request, "renamed", "/me")


def _my_page(visit: Visit, refusal: Unreadable | None = None, typed_name: str = "") -> Response:
    own_ratings = list(filter(None, ratings.own_ratings(visit).values()))
    with visit.reading() as (records, player):
        figures = statistics.figures(records, player) if player else []
        progress = reviews.progress(records, player) if player else []
        games = history.page(records, player, _RECENT_GAMES)
        recent = challenges.page_of(records, player, _RECENT_CHALLENGES)
        held = players.by_token(records, visit.tokens).values()
    return notices.page(
        visit.request,
        "site/my_page.html",
        422 if refusal else 200,
        player=player,
        others=[other for other in dict.fromkeys(held) if player and other.id != player.id],
        own_ratings=own_ratings,
        progress=progress,
        all_figures=figures,
        bars={each.rules: histogram.bars(each.histogram, each.rules.family) for each in figures},
        games=games,
        challenges=recent,
        days={days.rules: days for days in standing_days(visit)},
        refusal=refusal,
        typed_name=typed_name,
    )
