"""Where the pages' script keeps a player's options. A stranger gets null, and theirs stay in the browser."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import StrictBool, StringConstraints

from app.features.options import store
from app.play.visit import CurrentVisit

router = APIRouter(prefix="/options")

Name = Annotated[str, StringConstraints(pattern="^[a-z][a-z-]{0,23}$")]


@router.get("")
def read(visit: CurrentVisit) -> dict[str, bool] | None:
    with visit.reading() as (records, player):
        return store.of(records, player) if player else None


@router.post("")
def change(visit: CurrentVisit, changes: Annotated[dict[Name, StrictBool], Body()]) -> dict[str, bool] | None:
    with visit.writing() as (records, player):
        return store.change(records, player, changes) if player else None
