"""Making, joining and leaving clubs."""

from pydantic import BaseModel, Field

from app.features.clubs import store
from app.platform.web.api import Body, new_router
from app.play.players.names import read_name
from app.play.visit import CurrentVisit

router = new_router()


class ClubName(Body):
    name: str


class Invitation(Body):
    invite: str = Field(description="The secret, or the whole link")


class Club(BaseModel):
    id: str
    name: str


class NewClub(Club):
    invite: str = Field(description="Its link is /clubs/join#{invite}")


@router.post("/clubs", status_code=201)
def create_club(visit: CurrentVisit, body: ClubName) -> NewClub:
    name = read_name(body.name)
    with visit.writing_as_player() as (records, player):
        club = store.create(records, player, name, visit.now)
    return NewClub(id=club.id, name=club.name, invite=club.invite)


@router.post("/clubs/join")
def join_club(visit: CurrentVisit, body: Invitation) -> Club:
    with visit.writing_as_player() as (records, player):
        club = store.join(records, player, body.invite, visit.now)
    return Club(id=club.id, name=club.name)


@router.delete("/clubs/{id}/members/me", status_code=204)
def leave_club(visit: CurrentVisit, id: str) -> None:
    with visit.writing() as (records, player):
        store.leave(records, player, id)
