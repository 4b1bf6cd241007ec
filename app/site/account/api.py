"""The player."""

from app.platform.web.api import Body, new_router
from app.play.visit import CurrentVisit
from app.site.account import actions

router = new_router()


class Name(Body):
    name: str


@router.put("/me")
def set_name(visit: CurrentVisit, body: Name) -> Name:
    return Name(name=actions.rename(visit, body.name).name)
