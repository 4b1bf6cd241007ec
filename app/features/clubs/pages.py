"""A player's clubs, invitations, and each club's members. A club's table is the league feature's."""

from contextlib import suppress
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Response

from app.engine.errors import LimitReached, NotFound, Unreadable
from app.engine.reason import Reason
from app.features.clubs import store
from app.features.clubs.store import MOST_CLUBS, MOST_MEMBERS, Page
from app.platform.web import notices
from app.platform.web.rendering import redirect
from app.play import asking_name
from app.play.aid import Aid
from app.play.pages import page
from app.play.players import namesakes
from app.play.players.names import read_name
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/clubs")

Text = Annotated[str, Form()]

_LIMITS = {"MOST_CLUBS": MOST_CLUBS, "MOST_MEMBERS": MOST_MEMBERS}


@router.get("")
def my_clubs(visit: CurrentVisit, after: str = "") -> Response:
    return _my_clubs(visit, after=after)


@router.post("")
def create(visit: CurrentVisit, name: Text = "", player_name: Text = "") -> Response:
    try:
        club_name = read_name(name)
        with asking_name.writing_as(visit, player_name) as (records, player):
            # A form that is sent again leads to the club that it made.
            made = store.founded(records, player, club_name)
            club = made or store.create(records, player, club_name, visit.now)
    except (Unreadable, LimitReached) as refusal:
        return _my_clubs(visit, refusal.why, name, player_name)
    return redirect(visit.request, _members_page(club.id))


@router.get("/join")
def open_invitation(visit: CurrentVisit) -> Response:
    """The secret follows the link's "#", which browsers never send, so no server or proxy can log it."""
    return page(visit, "clubs/join.html", refusal="")


@router.get("/join/{invite}")
def invitation_by_path(visit: CurrentVisit, invite: str) -> Response:
    response = _invitation(visit, invite)
    # With "no-referrer" the form would be sent with no Origin either, and be refused.
    response.headers["Referrer-Policy"] = "strict-origin"
    return response


@router.post("/join")
def join(
    visit: CurrentVisit, link: Text = "", player_name: Text = "", agreed: Annotated[bool, Form()] = False
) -> Response:
    if not agreed:
        return _invitation(visit, link)
    try:
        with asking_name.writing_as(visit, player_name) as (records, player):
            club = store.join(records, player, link, visit.now)
    except (Unreadable, LimitReached, NotFound) as refusal:
        return _invitation(visit, link, refusal.why, player_name)
    return redirect(visit.request, f"/clubs/{club.id}")


@router.get("/{club_id}/members")
def members(visit: CurrentVisit, club_id: str) -> Response:
    with visit.reading() as (records, player):
        club = store.get(records, player, club_id)
    link = f"{visit.request.base_url}clubs/join#{club.invite}"
    return page(
        visit,
        "clubs/members.html",
        200,
        club=club,
        player=player,
        link=link,
        tags=namesakes.tags(
            {each.player.id: each.player.name for each in club.members if not each.player.hidden}
        ),
        **_LIMITS,
    )


@router.post("/{club_id}/invitation")
def renew_invitation(visit: CurrentVisit, club_id: str) -> Response:
    with visit.writing() as (records, player):
        store.renew_invite(records, player, club_id)
    return notices.leave(visit.request, "invitation-renewed", _members_page(club_id))


@router.post("/{club_id}/view")
def choose_view(
    visit: CurrentVisit, club_id: str, aid: Annotated[Literal["none", "undo"], Form()]
) -> Response:
    with visit.writing() as (records, player):
        store.choose_view(records, player, club_id, Aid[aid.upper()])
    return redirect(visit.request, f"/clubs/{club_id}")


@router.post("/{club_id}/remove")
def remove_member(visit: CurrentVisit, club_id: str, member: Text = "") -> Response:
    with visit.writing() as (records, player):
        news = "member-removed" if store.remove(records, player, club_id, member) else "member-gone"
    return notices.leave(visit.request, news, _members_page(club_id))


@router.post("/{club_id}/leave")
def leave(visit: CurrentVisit, club_id: str) -> Response:
    with visit.writing() as (records, member), suppress(NotFound):  # A second tap is no fault.
        store.leave(records, member, club_id)
    return redirect(visit.request, "/clubs")


def _my_clubs(
    visit: Visit, refusal: Reason | str = "", name: str = "", player_name: str = "", after: str = ""
) -> Response:
    with visit.reading() as (records, player):
        theirs = store.page_of(records, player, after) if player else Page([], None)
    form = {"refusal": refusal, "name": name, "player_name": player_name}
    status = 422 if refusal else 200
    return page(visit, "clubs/my_clubs.html", status, **theirs._asdict(), player=player, **form, **_LIMITS)


def _invitation(visit: Visit, invite: str, refusal: Reason | str = "", player_name: str = "") -> Response:
    try:
        with visit.reading() as (records, player):
            if own := store.own_club_of_old_invite(records, player, invite):
                return redirect(visit.request, f"/clubs/{own}")
            club = store.inviting(records, invite)
    except NotFound as dead:
        return page(visit, "clubs/join.html", 404, refusal=dead.why)
    if club.member(player):
        return redirect(visit.request, f"/clubs/{club.id}")
    form = {"refusal": refusal, "player_name": player_name}
    status = 422 if refusal else 200
    return page(visit, "clubs/invitation.html", status, club=club, player=player, **form, **_LIMITS)


def _members_page(club_id: str) -> str:
    return f"/clubs/{club_id}/members"
