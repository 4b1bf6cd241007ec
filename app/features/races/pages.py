"""A race's page, and what its buttons do."""

from contextlib import suppress
from functools import lru_cache
from typing import Annotated

import segno
from fastapi import APIRouter, Form, Response
from markupsafe import Markup

from app.engine.errors import NotFound
from app.features.clubs import store as clubs
from app.features.races import actions, lobby, store
from app.games.rule_sets import find_rules
from app.platform.web.rendering import page, redirect
from app.play import actions as games
from app.play import aid
from app.play.playback import Playback
from app.play.players import store as players
from app.play.players.names import read_name
from app.play.players.presses import mark_of
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/race")

Text = Annotated[str, Form()]


@router.get("/{race_id}")
def open_race(visit: CurrentVisit, race_id: str) -> Response:
    race, player = actions.look(visit, race_id)
    own = race.racer(player)
    if own and own.game and own.is_playing:
        return redirect(visit.request, f"/game/{own.game.id}")
    return page(
        visit.request,
        "races/page.html",
        race=race,
        own=own,
        stage=race.stage(own),
        is_new_stage=True,
        player=player,
    )


@router.get("/{race_id}/replay/{seat}")
def replay(visit: CurrentVisit, race_id: str, seat: int, at: int = 0) -> Response:
    race, player = actions.look(visit, race_id)
    own = store.own_racer(race, player)
    racer = next((each for each in race.racers if each.seat == seat), None)
    if not (race.is_over and racer and racer.game):
        raise NotFound("There is no such replay. A race has none until it is over for everyone.")
    with visit.reading() as (records, _):
        may_watch = aid.may_watch(records, player, racer.player.id, racer.game.deal)
        at_stake = aid.at_stake(records, player, racer.game.deal)
    games.ask_if_paused(visit, racer.game.deal)
    playback = Playback(racer.game, at) if may_watch else None
    return page(
        visit.request,
        "races/replay.html",
        race=race,
        own=own,
        racer=racer,
        playback=playback,
        at_stake=at_stake,
    )


@router.post("")
def create(visit: CurrentVisit, rules: Text = "", club: Text = "") -> Response:
    """Makes a race, or joins the club's if it has one open."""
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
    visit.spend("new games")
    with visit.writing() as (records, player):
        rematch_id = lobby.rematch(records, player, race_id, visit.now)
    return _to_race(visit, rematch_id)


def _to_race(visit: Visit, race_id: str) -> Response:
    return redirect(visit.request, f"/race/{race_id}")


@lru_cache(maxsize=64)
def qr_code(link: str) -> Markup:
    return Markup(segno.make(link).svg_inline(omitsize=True, light="#fff"))
