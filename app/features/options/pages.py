"""Saves a player's options. Until a visitor has played, their options stay in the browser."""

from typing import Annotated

from fastapi import APIRouter, Body
from pydantic import StrictBool, StringConstraints

from app.features.options import store
from app.play.visit import CurrentVisit

router = APIRouter()

Name = Annotated[str, StringConstraints(pattern="^[a-z][a-z-]{0,23}$")]


@router.post("/options")
def change(visit: CurrentVisit, changes: Annotated[dict[Name, StrictBool], Body()]) -> dict[str, bool] | None:
    with visit.writing() as (records, player):
        return store.change(records, player, changes) if player else None
