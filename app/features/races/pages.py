"""A race's page, what its buttons do, and what it and the table's strip keep asking for."""

import secrets
from contextlib import suppress
from functools import lru_cache
from typing import Annotated

import segno
from fastapi import APIRouter, Form, Request, Response
from markupsafe import Markup

from app.engine.errors import NotFound
from app.features.clubs import store as clubs
from app.features.races import actions, lobby
from app.features.races.race import Race, Racer
from app.games.rule_sets import find_rules
from app.platform.web.rendering import page, redirect
from app.play.players import store as players
from app.play.players.names import read_name
from app.play.players.presses import mark_of
from app.play.visit import CurrentVisit, Visit, visit_of

router = APIRouter(prefix="/race")

Text = Annotated[str, Form()]


async def live(request: Request) -> Response:
    """What has changed on the race's page since the `stage` and `version` that it has."""
    race, own = await actions.glance(await visit_of(request), request.path_params["race_id"])
    return _changes(request, "races/live.html", race, own)


async def strip(request: Request) -> Response:
    """As `live`, for the strip over the table."""
    race, own = await actions.glance(await visit_of(request), request.path_params["race_id"])
    if own is None:
        raise NotFound("You have not joined this race.")
    return _changes(request, "races/strip.html", race, own) if race.shows_cards else Response(status_code=204)


def _changes(request: Request, template: str, race: Race, own: Racer | None) -> Response:
    stage, asked = race.stage(own), request.query_params
    is_new_stage = stage != asked.get("stage")
    if not is_new_stage and (race.version == asked.get("version") or stage.startswith("late")):
        return Response(status_code=204)
    return _drawn(request, template, race, own, is_new_stage=is_new_stage)


# These read their own parameters, since FastAPI's way of doing so would take longer than their work.
router.add_route("/race/{race_id}/live", live)
router.add_route("/race/{race_id}/strip", strip)


@router.get("/{race_id}")
def open_race(visit: CurrentVisit, race_id: str) -> Response:
    race, player = actions.look(visit, race_id)
    own = race.racer(player and player.id)
    if own and own.game and own.is_playing:
        return redirect(visit.request, f"/game/{own.game.id}")
    return _drawn(visit.request, "races/page.html", race, own, is_new_stage=True, player=player)


@router.post("")
def create(visit: CurrentVisit, rules: Text = "", club: Text = "") -> Response:
    """A club has one open race, which a second member who wants one joins."""
    rule_set = find_rules(rules)
    visit.spend("new games")
    with visit.writing_as_player() as (records, player):
        club_id = clubs.get(records, player, club, lock=True).id if club else None
        if club_id and (race := lobby.open_in(records, club_id, visit.now)):
            lobby.join(records, player, race.id, visit.now)
        else:
            race = lobby.create(records, player, rule_set, visit.now, club_id)
    return _to_race(visit, race.id)


@router.post("/{race_id}/join")
def join(visit: CurrentVisit, race_id: str, player_name: Text = "", press: Text = "") -> Response:
    name = read_name(player_name) if player_name.strip() else ""
    mark = mark_of(press)
    with visit.writing() as (records, player):
        token = visit.token
        if player is None and (player := lobby.joined_by(records, race_id, visit.now, mark)):
            token = players.add_device(records, player)  # The answer that was lost had their cookie in it.
        elif player is None:
            visit.spend("new players")
            player, token = players.create(records, visit.now)
        lobby.join(records, player, race_id, visit.now, mark if token != visit.token else "")
        if name:
            players.rename(records, player, name)
    assert token, "a player has a token"
    visit.set_cookie(token)
    return _to_race(visit, race_id)


@router.post("/{race_id}/leave")
def leave(visit: CurrentVisit, race_id: str) -> Response:
    with visit.writing() as (records, player), suppress(NotFound):  # A second tap is no fault.
        lobby.leave(records, player, race_id, visit.now)
    return redirect(visit.request, "/")


@router.post("/{race_id}/start")
def start(visit: CurrentVisit, race_id: str) -> Response:
    with visit.writing() as (records, player):
        lobby.start(records, player, race_id, visit.now)
    return _to_race(visit, race_id)


@router.post("/{race_id}/host")
def take_over(visit: CurrentVisit, race_id: str) -> Response:
    with visit.writing() as (records, player):
        lobby.take_over(records, player, race_id, visit.now)
    return _to_race(visit, race_id)


@router.post("/{race_id}/rematch")
def rematch(visit: CurrentVisit, race_id: str) -> Response:
    with visit.writing() as (records, player):
        rematch_id = lobby.rematch(records, player, race_id, visit.now)
    return _to_race(visit, rematch_id)


def _to_race(visit: Visit, race_id: str) -> Response:
    return redirect(visit.request, f"/race/{race_id}")


def _drawn(request: Request, template: str, race: Race, own: Racer | None, **more: object) -> Response:
    helpers = {"qr_code": _qr_code, "new_press": secrets.token_hex}
    return page(request, template, 200, race=race, own=own, stage=race.stage(own), **helpers, **more)


@lru_cache(maxsize=64)
def _qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff"))
