"""Arriving by a transfer or recovery link, which may merge this browser's player with the link's."""

from typing import Annotated, Literal
from urllib.parse import unquote

from fastapi import APIRouter, Form, Response

from app.engine.errors import NotFound
from app.features.devices import store as devices
from app.features.devices.store import Claim
from app.features.ratings import store as ratings
from app.platform.web import notices
from app.play.pages import page
from app.play.players import store as players
from app.play.visit import CurrentVisit, Visit
from app.site.account import merging
from app.site.account.chores import finish_or_defer

router = APIRouter()

Text = Annotated[str, Form()]


@router.get("/transfer")
@router.get("/recover")
def open_link(visit: CurrentVisit) -> Response:
    return page(visit, "devices/transfer_open.html", refusal=None)


@router.post("/transfer")
def use_link(
    visit: CurrentVisit,
    link: Text = "",
    tap: Text = "",
    name: Annotated[Literal["there", "here"], Form()] = "there",
    agreed: Annotated[Literal["", "yes", "apart"], Form()] = "",
) -> Response:
    """Asks first. "yes" joins this browser's player to the link's, and "apart" sets them aside."""
    claim = Claim(_token_in(link), visit.token, tap, keeps_own_name=name == "here")
    try:
        if not agreed:
            return _question(visit, claim)
        _arrive(visit, claim, is_joining=agreed == "yes")
    except NotFound as refusal:
        return page(visit, "devices/transfer_open.html", 404, refusal=refusal)
    return notices.leave(visit.request, "arrived", "/me")


def _question(visit: Visit, claim: Claim) -> Response:
    with visit.reading() as (records, here):
        owner = devices.owner(records, claim, visit.now)
        kept_ratings = ratings.kept_in_merge(records, owner, here) if here else []
    if here == owner:
        visit.note_link(claim.token)
    return page(
        visit,
        "devices/transfer_ask.html",
        owner=owner,
        here=here,
        kept_ratings=kept_ratings,
        token=claim.token,
        tap=players.new_token(),
        name=devices.usual_name(owner, here) if here else owner.name,
        has_two_names=bool(here and here.has_own_name and owner.has_own_name and here.name != owner.name),
    )


def _token_in(link: str) -> str:
    """Notes and chats wrap a long link, or put marks around it."""
    return "".join(unquote(link).rpartition("#")[2].split()).strip("<>()[]\"'“”.,")


def _arrive(visit: Visit, claim: Claim, is_joining: bool) -> None:
    with visit.storing() as records:
        if not is_joining:
            owner = devices.owner(records, claim, visit.now)
            claim = claim._replace(
                cookie=next(iter(players.tokens_of(records, owner.id, visit.tokens)), None)
            )
        arrival = devices.redeem(records, claim, visit.now, merging.begin)
    visit.set_cookie(arrival.cookie)
    visit.note_link(claim.token)
    if arrival.leaving:
        finish_or_defer(visit, arrival.leaving)
