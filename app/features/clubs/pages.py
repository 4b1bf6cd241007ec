"""A player's clubs, invitations, and each club's members. Its league is in league.py."""

from typing import Annotated

import segno
from fastapi import APIRouter, Form, Response
from markupsafe import Markup

from app.engine.errors import NotFound, Unreadable
from app.features.clubs import actions
from app.features.clubs.store import MOST_CLUBS, MOST_MEMBERS, Club, LimitReached
from app.platform.web import notices
from app.platform.web.rendering import page, redirect
from app.play.players import namesakes
from app.play.players.names import read_name
from app.play.visit import CurrentVisit, Visit
from app.site.account import actions as account

router = APIRouter(prefix="/clubs")

Text = Annotated[str, Form()]

_LIMITS = {"MOST_CLUBS": MOST_CLUBS, "MOST_MEMBERS": MOST_MEMBERS}


@router.get("")
def my_clubs(visit: CurrentVisit, after: str = "") -> Response:
    return _my_clubs(visit, after=after)


@router.post("")
def create(visit: CurrentVisit, name: Text = "", player_name: Text = "") -> Response:
    try:
        chosen = _read_own_name(player_name)
        club = actions.create_once(visit, name)
    except (Unreadable, LimitReached) as refusal:
        return _my_clubs(visit, str(refusal.why), name, player_name)
    _take_name(visit, chosen)
    return redirect(visit.request, _members_page(club.id))


@router.get("/join")
def open_invitation(visit: CurrentVisit) -> Response:
    """The secret follows the link's "#", which browsers never send, so no server or proxy can log it."""
    return page(visit.request, "clubs/join.html", refusal="")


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
        chosen = _read_own_name(player_name)
        club = actions.join(visit, link)
    except (Unreadable, LimitReached, NotFound) as refusal:
        return _invitation(visit, link, str(refusal.why), player_name)
    _take_name(visit, chosen)
    return redirect(visit.request, f"/clubs/{club.id}")


@router.get("/{club_id}/members")
def members(visit: CurrentVisit, club_id: str) -> Response:
    club, player = actions.get(visit, club_id)
    link = f"{visit.request.base_url}clubs/join#{club.invite}"
    return notices.page(
        visit.request,
        "clubs/members.html",
        200,
        club=club,
        player=player,
        link=link,
        code=Markup(segno.make(link).svg_inline(omitsize=True, light="#fff")),
        tags=_tags(club),
        **_LIMITS,
    )


@router.post("/{club_id}/invitation")
def renew_invitation(visit: CurrentVisit, club_id: str) -> Response:
    actions.renew_invite(visit, club_id)
    return notices.leave(visit.request, "invitation-renewed", _members_page(club_id))


@router.post("/{club_id}/remove")
def remove_member(visit: CurrentVisit, club_id: str, member: Text = "") -> Response:
    news = "member-removed" if actions.remove(visit, club_id, member) else "member-gone"
    return notices.leave(visit.request, news, _members_page(club_id))


@router.post("/{club_id}/leave")
def leave(visit: CurrentVisit, club_id: str, player: Text = "") -> Response:
    actions.leave_once(visit, club_id, player)
    return redirect(visit.request, "/clubs")


def _my_clubs(
    visit: Visit, refusal: str = "", name: str = "", player_name: str = "", after: str = ""
) -> Response:
    theirs, player = actions.theirs(visit, after)
    form = {"refusal": refusal, "name": name, "player_name": player_name}
    status = 422 if refusal else 200
    return page(
        visit.request, "clubs/my_clubs.html", status, **theirs._asdict(), player=player, **form, **_LIMITS
    )


def _invitation(visit: Visit, invite: str, refusal: str = "", player_name: str = "") -> Response:
    try:
        club, player = actions.inviting(visit, invite)
    except NotFound as dead:
        return page(visit.request, "clubs/join.html", 404, refusal=dead.why)
    if club.member(player):
        return redirect(visit.request, f"/clubs/{club.id}")
    form = {"refusal": refusal, "player_name": player_name}
    status = 422 if refusal else 200
    return page(visit.request, "clubs/invitation.html", status, club=club, player=player, **form, **_LIMITS)


def _read_own_name(text: str) -> str:
    """Friends must know each other, so both forms ask. It may be left empty."""
    return read_name(text) if text.strip() else ""


def _take_name(visit: Visit, name: str) -> None:
    if name:
        account.rename(visit, name)


def _tags(club: Club) -> dict[str, str]:
    shown = [member.player for member in club.members if not member.player.hidden]
    return namesakes.tags({player.id: player.name for player in shown})


def _members_page(club_id: str) -> str:
    return f"/clubs/{club_id}/members"
