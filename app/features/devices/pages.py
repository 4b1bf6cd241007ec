"""Carries a player to another device or back after a loss, and signs them out of one.

A link's secret follows its "#". Browsers never send that part, so no server or proxy can log it.
"""

import math
from datetime import timedelta
from typing import Annotated, Literal
from urllib.parse import unquote

import segno
from fastapi import APIRouter, Form, Response
from markupsafe import Markup

from app.engine.errors import NotFound
from app.features.devices import actions, store
from app.features.devices.store import Claim, Kind
from app.platform.web import notices
from app.platform.web.rendering import page, redirect
from app.play.players import store as players
from app.play.players.names import is_generated
from app.play.visit import CurrentVisit, Visit

router = APIRouter()

Text = Annotated[str, Form()]


@router.post("/me/transfer")
def make_transfer_link(visit: CurrentVisit, player: Text = "") -> Response:
    actions.issue_link(visit, player, "transfer")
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
            actions.ensure_recovery_link(visit, player)
        case "renew":
            actions.issue_link(visit, player, "recovery")
            news = "link-renewed"
        case "revoke":
            actions.revoke_recovery_link(visit, player)
            news = "link-revoked"
        case "sign-out" if actions.forget_other_devices(visit, player):
            news = "others-signed-out"
    return notices.leave(visit.request, news, "/me/recovery")


@router.get("/me/sign-out")
def ask_to_sign_out(visit: CurrentVisit) -> Response:
    return _link_page(visit, "recovery", "devices/sign_out.html", "recover")


@router.post("/me/sign-out/link")
def make_a_way_back(visit: CurrentVisit, player: Text = "") -> Response:
    actions.ensure_recovery_link(visit, player)
    return redirect(visit.request, "/me/sign-out")


@router.post("/me/sign-out")
def sign_out(
    visit: CurrentVisit, player: Text = "", has_way_back: Annotated[bool, Form()] = False
) -> Response:
    try:
        if has_way_back and actions.sign_out(visit, player):
            return notices.leave(visit.request, "signed-out", "/me")
    except NotFound:  # A second tap.
        return redirect(visit.request, "/me")
    return redirect(visit.request, "/me/sign-out")


@router.post("/me/switch")
def switch_player(visit: CurrentVisit, player: Text = "") -> Response:
    actions.switch(visit, player)
    return notices.leave(visit.request, "arrived", "/me")


@router.get("/transfer")
@router.get("/recover")
def open_link(visit: CurrentVisit) -> Response:
    return page(visit.request, "devices/transfer_open.html", refusal=None)


@router.post("/transfer")
def use_link(
    visit: CurrentVisit,
    link: Text = "",
    tap: Text = "",
    name: Annotated[Literal["there", "here"], Form()] = "there",
    player: Text = "",
    agreed: Annotated[Literal["", "yes", "apart"], Form()] = "",
) -> Response:
    """Asks first. "yes" joins this browser's `player` to the link's, and "apart" sets them aside."""
    claim = Claim(_token_in(link), visit.token, tap, keeps_own_name=name == "here")
    try:
        if not agreed:
            return _question(visit, claim)
        actions.use_link(visit, claim, joining=player if agreed == "yes" else None)
    except NotFound as refusal:
        return page(visit.request, "devices/transfer_open.html", 404, refusal=refusal)
    return notices.leave(visit.request, "arrived", "/me")


def _question(visit: Visit, claim: Claim) -> Response:
    with visit.reading() as (records, here):
        owner = store.owner(records, claim, visit.now)
    names = {owner.name, here.name} if here else set()
    return page(
        visit.request,
        "devices/transfer_ask.html",
        owner=owner,
        here=here,
        token=claim.token,
        tap=players.new_token(),
        name=store.usual_name(owner.name, here.name) if here else owner.name,
        has_two_names=sum(not is_generated(name) for name in names) == 2,
    )


def _token_in(link: str) -> str:
    """Notes and chats wrap a long link, or put marks around it."""
    return "".join(unquote(link).rpartition("#")[2].split()).strip("<>()[]\"'“”.,")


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
