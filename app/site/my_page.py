"""A player's own page: their name, figures and games."""

from typing import Annotated

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel, Field

from app.engine.errors import Unreadable
from app.features.ratings import actions as ratings
from app.features.ratings.api import OwnRating
from app.platform.web import notices
from app.platform.web.api import Body, new_router
from app.play import deadlines, history
from app.play.pages import page, parts
from app.play.players import store as players
from app.play.players.names import read_name
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/me")
api = new_router()

_RECENT_GAMES, _GAMES_A_PAGE = 8, 30


@router.get("")
def my_page(visit: CurrentVisit) -> Response:
    return _my_page(visit)


@router.get("/games")
def all_games(visit: CurrentVisit, after: str = "") -> Response:
    shown = _games(visit, _GAMES_A_PAGE, after)
    return page(visit, "site/my_games.html", 200, is_first_page=not after, **shown)


class Name(Body):
    name: str


class Me(BaseModel):
    name: str | None = Field(description="Null for someone who has not played")
    ratings: dict[str, OwnRating | None]


@api.get("/me")
def me(visit: CurrentVisit) -> Me:
    own = {rules.name: OwnRating.of(rating) for rules, rating in ratings.own_ratings(visit).items()}
    return Me(name=player.name if (player := visit.player) else None, ratings=own)


@api.put("/me")
def set_name(visit: CurrentVisit, body: Name) -> Name:
    name = read_name(body.name)
    with visit.writing_as_player() as (records, player):
        return Name(name=players.rename(records, player, name).name if name != player.name else name)


@router.post("/name")
def rename(visit: CurrentVisit, name: Annotated[str, Form()] = "") -> Response:
    try:
        set_name(visit, Name(name=name))
    except Unreadable as refusal:
        return _my_page(visit, refusal=refusal, typed_name=name)
    return notices.leave(visit.request, "renamed", "/me")


@router.post("/typed-name", status_code=204)
def take_name(visit: CurrentVisit, name: Annotated[str, Form()] = "") -> None:
    """For the question that other pages ask. The API would refuse a name in English."""
    set_name(visit, Name(name=name))


def _games(visit: Visit, count: int, after: str = "") -> dict[str, object]:
    """What a list of the visitor's games shows."""
    deadlines.catch_up_player(visit)
    with visit.reading() as (records, player):
        games = history.page(records, player, count, after)
    listed_parts = {game.id: parts(visit, "listed game", game) for game, _ in games.played}
    return {"player": player, "games": games, "listed_parts": listed_parts}


def _my_page(visit: Visit, refusal: Unreadable | None = None, typed_name: str = "") -> Response:
    with visit.reading() as (records, player):
        held = dict.fromkeys(players.by_token(records, visit.tokens).values())
    others = [other for other in held if player and other.id != player.id]
    shown = {"others": others, "parts": parts(visit, "my page")} | _games(visit, _RECENT_GAMES)
    status = 422 if refusal else 200
    return page(visit, "site/my_page.html", status, refusal=refusal, typed_name=typed_name, **shown)
