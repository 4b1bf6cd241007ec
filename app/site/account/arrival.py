"""Arriving by a transfer or recovery link, which may merge this browser's player with the link's."""

from typing import Annotated, Literal
from urllib.parse import unquote

from fastapi import APIRouter, Form, Response

from app.engine.errors import NotFound
from app.features.devices import store as devices
from app.features.devices.store import Claim
from app.platform.web import notices
from app.platform.web.rendering import page
from app.play.players import store as players
from app.play.players.names import is_generated
from app.play.visit import CurrentVisit, Visit
from app.site.account import merging
from app.site.account.chores import see_off

router = APIRouter()

Text = Annotated[str, Form()]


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
        _arrive(visit, claim, joining=player if agreed == "yes" else None)
    except NotFound as refusal:
        return page(visit.request, "devices/transfer_open.html", 404, refusal=refusal)
    return notices.leave(visit.request, "arrived", "/me")


def _question(visit: Visit, claim: Claim) -> Response:
    with visit.reading() as (records, here):
        owner = devices.owner(records, claim, visit.now)
    names = {owner.name, here.name} if here else set()
    return page(
        visit.request,
        "devices/transfer_ask.html",
        owner=owner,
        here=here,
        token=claim.token,
        tap=players.new_token(),
        name=devices.usual_name(owner.name, here.name) if here else owner.name,
        has_two_names=sum(not is_generated(name) for name in names) == 2,
    )


def _token_in(link: str) -> str:
    """Notes and chats wrap a long link, or put marks around it."""
    return "".join(unquote(link).rpartition("#")[2].split()).strip("<>()[]\"'“”.,")


def _arrive(visit: Visit, claim: Claim, joining: str | None) -> None:
    """Plays as the link's player. This browser's is set aside, unless `joining` is their id, or empty."""
    with visit.site.database.writing() as records:
        if joining not in ("", players.id_of_device(records, visit.token)):
            owner = devices.owner(records, claim, visit.now)
            claim = claim._replace(
                cookie=next(iter(players.tokens_of(records, owner.id, visit.tokens)), None)
            )
        if not players.id_of_device(records, claim.cookie):
            visit.spend("new players")  # A recovery link could otherwise add devices without end.
        arrival = devices.redeem(records, claim, visit.now, merging.begin)
    visit.set_cookie(arrival.cookie)
    if arrival.leaving:
        see_off(visit, arrival.leaving)
