"""A race's page, and what its buttons do."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Form, Response

from app.engine.errors import NotFound
from app.engine.sentence import Sentence
from app.features.clubs import store as clubs
from app.features.races import actions, lobby, store
from app.games.rule_sets import find_rules
from app.platform.web.rendering import redirect
from app.play import addresses, asking_name, consent
from app.play.pages import page
from app.play.playback import Playback
from app.play.players.presses import Repeated
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/race")

Text = Annotated[str, Form()]


@router.get("/{race_id}")
def open_race(visit: CurrentVisit, race_id: str) -> Response:
    """Leads to where the racers are now: the player's own table, or the latest rematch."""
    race, player = actions.look(visit, race_id)
    own = race.racer(player)
    if own and own.game and own.is_playing:
        return redirect(visit.request, addresses.of_game(own.game))
    with visit.site.database.reading() as records:
        if race.rematch_id:
            return _to_race(visit, store.present_id(records, race.id))
        previous = store.find(records, race.previous_id, visit.now) if race.previous_id else None
    shown = {"race": race, "own": own, "player": player, "previous": previous}
    return page(visit, "races/page.html", 200, stage=race.stage(player), is_new_stage=True, **shown)


@router.get("/{race_id}/standings")
def standings(visit: CurrentVisit, race_id: str) -> Response:
    """The scores of this very race, even after a rematch."""
    race, player = actions.look(visit, race_id)
    if not race.rematch_id:
        return _to_race(visit, race_id)
    return page(visit, "races/standings.html", race=race, own=race.racer(player))


@router.get("/{race_id}/replay/{seat}")
def replay(visit: CurrentVisit, race_id: str, seat: int, at: int = 0) -> Response:
    race, player = actions.look(visit, race_id)
    own = store.own_racer(race, player)
    racer = next((each for each in race.racers if each.seat == seat), None)
    if not (race.is_over and racer and racer.game):
        raise NotFound(Sentence("There is no such replay. A race has none until it is over for everyone."))
    if racer.player != player:
        consent.before_showing(visit, racer.game.deal)
    return page(
        visit, "races/replay.html", race=race, own=own, racer=racer, playback=Playback(racer.game, at)
    )


@router.post("")
def create(visit: CurrentVisit, rules: Text = "", club: Text = "") -> Response:
    """Makes a race, or joins the club's if it has one open."""
    rule_set = find_rules(rules)
    with visit.writing_as_player() as (records, player):
        club_id = clubs.get(records, player, club, lock=True).id if club else None
        if club_id and (race := lobby.open_in(records, club_id, visit.now)):
            lobby.join(records, player, race.id, visit.now)
        else:
            race = lobby.create(records, player, rule_set, visit.now, club_id)
    return _to_race(visit, race.id)


@router.post("/{race_id}/join")
def join(visit: CurrentVisit, race_id: str, player_name: Text = "") -> Response:
    with suppress(Repeated), asking_name.writing_as(visit, player_name) as (records, player):
        lobby.join(records, player, race_id, visit.now)
    return _to_race(visit, race_id)


@router.post("/{race_id}/leave")
def leave(visit: CurrentVisit, race_id: str) -> Response:
    with visit.writing() as (records, player), suppress(NotFound):  # A second tap is no fault.
        lobby.leave(records, player, race_id, visit.now)
    return redirect(visit.request, "/")


@router.post("/{race_id}/remove")
def remove(visit: CurrentVisit, race_id: str, racer: Text = "") -> Response:
    with visit.writing() as (records, player):
        lobby.remove(records, player, race_id, racer, visit.now)
    return _to_race(visit, race_id)


@router.post("/{race_id}/start")
def start(
    visit: CurrentVisit, race_id: str, player_name: Text = "", without_absent: Annotated[bool, Form()] = False
) -> Response:
    with asking_name.writing_as(visit, player_name) as (records, player):
        lobby.start(records, player, race_id, visit.now, without_absent=without_absent)
    return _to_race(visit, race_id)


@router.post("/{race_id}/host")
def take_over(visit: CurrentVisit, race_id: str) -> Response:
    with visit.writing() as (records, player):
        lobby.take_over(records, player, race_id, visit.now)
    return _to_race(visit, race_id)


@router.post("/{race_id}/rematch")
def rematch(visit: CurrentVisit, race_id: str) -> Response:
    with visit.writing() as (records, player):
        lobby.rematch(records, player, race_id, visit.now)
        present_id = store.present_id(records, race_id)
    return _to_race(visit, present_id)


def _to_race(visit: Visit, race_id: str) -> Response:
    return redirect(visit.request, f"/race/{race_id}")
