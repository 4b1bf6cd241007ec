"""Makes transfer and recovery links, and signs a player out. `app.site.account.arrival` opens the links.

A link's secret follows its "#". Browsers never send that part, so no server or proxy can log it.
"""

from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from app.engine.errors import NotFound
from app.engine.sentence import Sentence
from app.features.devices import store
from app.features.devices.store import Kind, Links
from app.platform.database.connection import Records
from app.platform.web import notices
from app.platform.web.rendering import redirect
from app.play.pages import page
from app.play.players import store as players
from app.play.players.store import Player
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/me")


@router.post("/transfer")
def make_transfer_link(visit: CurrentVisit) -> Response:
    with visit.writing_for_player() as (records, player, cookie):
        store.replace(records, player, visit.now, cookie, "transfer")
    return redirect(visit.request, visit.stamped("/me/transfer"))


@router.get("/transfer")
def show_transfer_link(visit: CurrentVisit) -> Response:
    return _link_page(visit, "transfer", "devices/transfer_link.html")


@router.get("/recovery")
def show_recovery_link(visit: CurrentVisit) -> Response:
    return _link_page(visit, "recovery", "devices/recovery_link.html")


@router.post("/recovery")
def change_recovery_link(
    visit: CurrentVisit, do: Annotated[Literal["make", "renew", "revoke"], Form()] = "make"
) -> Response:
    with visit.writing_for_player() as (records, player, cookie):
        if do == "revoke":
            store.revoke(records, player, "recovery")
        # "Make" on an out-of-date page must not replace a link that has been saved since.
        elif do == "renew" or not _links(visit, records, player, "recovery").working:
            store.replace(records, player, visit.now, cookie, "recovery")
    return notices.leave(visit.request, do, visit.stamped("/me/recovery"))


@router.post("/sign-out/others")
def sign_out_others(visit: CurrentVisit) -> Response:
    """Also replaces the links, which those devices may know."""
    with visit.reading() as (records, found):
        is_done = not (found and players.has_other_devices(records, found, visit.tokens))
    notice = "" if is_done else "others-signed-out"
    while not is_done:
        with visit.writing_for_player() as (records, player, cookie):
            if is_done := players.forget_other_devices(records, player, cookie):
                store.revoke(records, player, "transfer")
                store.replace(records, player, visit.now, cookie, "recovery")
    return notices.leave(visit.request, notice, visit.stamped("/me/recovery"))


@router.get("/sign-out")
def ask_to_sign_out(visit: CurrentVisit) -> Response:
    return _link_page(visit, "recovery", "devices/sign_out.html")


@router.post("/sign-out/link")
def make_a_way_back(visit: CurrentVisit) -> Response:
    """Makes the recovery link to save before signing out. Older links work until the player signs out."""
    with visit.writing_for_player() as (records, player, cookie):
        if not _links(visit, records, player, "recovery").outlast_signing_out:
            store.issue(records, player, visit.now, cookie, "recovery")
    return redirect(visit.request, visit.stamped("/me/sign-out"))


@router.post("/sign-out")
def sign_out(visit: CurrentVisit, has_way_back: Annotated[bool, Form()] = False) -> Response:
    with visit.writing_for_player() as (records, player, _):
        links = _links(visit, records, player, "recovery")
        if may_leave := has_way_back and links.allow_signing_out:
            theirs = players.tokens_of(records, player.id, visit.tokens)
            players.forget_device(records, theirs)
            store.revoke(records, player, "transfer")  # A repeated tap could reuse even a used one.
            store.revoke(records, player, "recovery", only=links.in_history)
    if not may_leave:
        return redirect(visit.request, visit.stamped("/me/sign-out"))
    visit.drop_tokens(theirs)
    return notices.leave(visit.request, "signed-out", "/me")


@router.post("/switch")
def switch_player(visit: CurrentVisit, player: Annotated[str, Form()] = "") -> Response:
    with visit.site.database.reading() as records:
        tokens = players.tokens_of(records, player, visit.tokens)
    if not tokens:
        raise NotFound(Sentence("That player has been signed out of this browser."))
    visit.set_cookie(tokens[0])
    return notices.leave(visit.request, "arrived", "/me")


def _links(visit: Visit, records: Records, player: Player, kind: Kind) -> Links:
    return store.links(records, player, kind, visit.now, visit.tokens, visit.links)


def _link_page(visit: Visit, kind: Kind, template: str) -> Response:
    with visit.reading() as (records, player):
        links = _links(visit, records, player, kind) if player else None
    if links is None:
        return redirect(visit.request, "/me")
    return page(visit, template, player=player, links=links, now=visit.now)
