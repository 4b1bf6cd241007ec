"""Makes transfer and recovery links, and signs a player out. `app.site.account.arrival` opens the links.

A link's secret follows its "#". Browsers never send that part, so no server or proxy can log it.
"""

import math
from datetime import timedelta
from typing import Annotated, Literal

import segno
from fastapi import APIRouter, Form, Response
from markupsafe import Markup

from app.engine.errors import NotFound
from app.features.devices import store
from app.features.devices.store import Kind
from app.platform.web import notices
from app.platform.web.rendering import redirect
from app.play.players import store as players
from app.play.visit import CurrentVisit, Visit

router = APIRouter()

Text = Annotated[str, Form()]


@router.post("/me/transfer")
def make_transfer_link(visit: CurrentVisit, player: Text = "") -> Response:
    with visit.writing_for(player) as (records, owner, cookie):
        store.issue(records, owner, visit.now, cookie, "transfer")
    return redirect(visit.request, "/me/transfer")


@router.get("/me/transfer")
def show_transfer_link(visit: CurrentVisit) -> Response:
    return _link_page(visit, "transfer", "devices/transfer_link.html", "transfer")


@router.get("/me/recovery")
def show_recovery_link(visit: CurrentVisit) -> Response:
    return _link_page(visit, "recovery", "devices/recovery_link.html", "recover")


@router.post("/me/recovery")
def change_recovery_link(
    visit: CurrentVisit,
    player: Text = "",
    do: Annotated[Literal["make", "renew", "revoke", "sign-out"], Form()] = "make",
) -> Response:
    news = ""
    match do:
        case "make":
            _ensure_recovery_link(visit, player)
        case "renew":
            with visit.writing_for(player) as (records, owner, cookie):
                store.issue(records, owner, visit.now, cookie, "recovery")
            news = "link-renewed"
        case "revoke":
            with visit.writing_for(player) as (records, owner, _):
                store.revoke(records, owner, "recovery")
            news = "link-revoked"
        case "sign-out" if _forget_other_devices(visit, player):
            news = "others-signed-out"
    return notices.leave(visit.request, news, "/me/recovery")


@router.get("/me/sign-out")
def ask_to_sign_out(visit: CurrentVisit) -> Response:
    return _link_page(visit, "recovery", "devices/sign_out.html", "recover")


@router.post("/me/sign-out/link")
def make_a_way_back(visit: CurrentVisit, player: Text = "") -> Response:
    _ensure_recovery_link(visit, player)
    return redirect(visit.request, "/me/sign-out")


@router.post("/me/sign-out")
def sign_out(
    visit: CurrentVisit, player: Text = "", has_way_back: Annotated[bool, Form()] = False
) -> Response:
    try:
        if has_way_back and _sign_out(visit, player):
            return notices.leave(visit.request, "signed-out", "/me")
    except NotFound:  # A second tap.
        return redirect(visit.request, "/me")
    return redirect(visit.request, "/me/sign-out")


@router.post("/me/switch")
def switch_player(visit: CurrentVisit, player: Text = "") -> Response:
    with visit.site.database.reading() as records:
        tokens = players.tokens_of(records, player, visit.tokens)
    if not tokens:
        raise NotFound("That player has been signed out of this browser.")
    visit.set_cookie(tokens[0])
    return notices.leave(visit.request, "arrived", "/me")


def _ensure_recovery_link(visit: Visit, player_id: str) -> None:
    """Makes one if there is none. An old page's button must not undo a link that has been saved since."""
    with visit.writing_for(player_id) as (records, player, cookie):
        if not store.current(records, player, visit.now, cookie, "recovery"):
            store.issue(records, player, visit.now, cookie, "recovery")


def _forget_other_devices(visit: Visit, player_id: str) -> bool:
    """Signs out the other browsers and ends their links. Says whether there were any."""
    has_begun = False
    while True:
        with visit.writing_for(player_id) as (records, player, cookie):
            if not (has_begun or players.has_other_devices(records, player, visit.tokens)):
                return False
            has_begun = True
            if players.forget_other_devices(records, player, cookie):
                store.revoke(records, player, "transfer")
                store.issue(records, player, visit.now, cookie, "recovery")
                return True


def _sign_out(visit: Visit, player_id: str) -> bool:
    """Signs this browser out, if something else leads to the player's games. Says whether it did."""
    with visit.writing_for(player_id) as (records, player, cookie):
        has_link = store.current(records, player, visit.now, cookie, "recovery")
        if not (has_link or players.has_other_devices(records, player, visit.tokens)):
            return False
        theirs = players.tokens_of(records, player.id, visit.tokens)
        players.forget_device(records, theirs)
        store.revoke(records, player, "transfer")  # A spent one still answers the tap that spent it.
    visit.drop_tokens(theirs)
    return True


def _link_page(visit: Visit, kind: Kind, template: str, path: str) -> Response:
    with visit.reading() as (records, player):
        if not (player and visit.token):
            return redirect(visit.request, "/me")
        link = store.current(records, player, visit.now, visit.token, kind)
        has_other_devices = players.has_other_devices(records, player, visit.tokens)
    address = f"{visit.request.base_url}{path}#{link.token}" if link and link.token else None
    time_left = link.expires_at - visit.now if link and link.expires_at else timedelta()
    return notices.page(
        visit.request,
        template,
        player=player,
        exists=link is not None,
        link=address,
        code=address and Markup(segno.make(address).svg_inline(omitsize=True, light="#fff")),
        minutes=math.ceil(time_left / timedelta(minutes=1)),
        has_other_devices=has_other_devices,
    )
