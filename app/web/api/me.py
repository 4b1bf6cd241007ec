"""The player."""

from app.web.actions import account
from app.web.api import Body, new_router
from app.web.visit import CurrentVisit

router = new_router()


class Name(Body):
    name: str


@router.put("/me")
def set_name(visit: CurrentVisit, body: Name) -> Name:
    return Name(name=account.rename(visit, body.name).name)
