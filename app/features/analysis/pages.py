"""The analysis board's page, and its steps. None of them stores anything."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Annotated, Literal
from urllib.parse import parse_qsl

from fastapi import APIRouter, Form, Response
from pydantic import BaseModel

from app.engine.errors import IllegalMove, Unreadable
from app.features.analysis import view
from app.features.analysis.place import Place
from app.platform.web.rendering import is_htmx, redirect
from app.play import actions as game_actions
from app.play import addresses, consent
from app.play.pages import page
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/analysis")


class StepForm(BaseModel):
    place: str = ""  # Where the board stands, as a query string. The other fields act from there.
    move: str = ""
    do: Literal["back", "forward", "solve"] | None = None
    at: int | None = None  # Goes to the position after this many moves of the reviewed game.
    strategy: str | None = None


@router.get("")
def typed_in(visit: CurrentVisit, rules: str = "accordion", cards: str = "") -> Response:
    """Cards that cannot be read go back to the form, which says why."""
    try:
        address = Place(addresses.read_deal(rules, "custom", cards)).address
    except Unreadable:
        address = f"/choose?{visit.request.url.query}"
    return redirect(visit.request, address)


@router.get("/{rules}/{deal}")
def analysis(visit: CurrentVisit, rules: str, deal: str, pick: str = "") -> Response:
    return view.show(visit, _agreed(visit, rules, deal, visit.request.query_params), picked=pick)


@router.get("/{rules}/{deal}/chances")
def chances(visit: CurrentVisit, rules: str, deal: str) -> Response:
    place = _agreed(visit, rules, deal, visit.request.query_params)
    place = view.in_sight(place, game_actions.latest(visit, place.deal))
    return page(visit, "analysis/chances.html", place=place, chances=view.chances(visit, place))


@router.post("/{rules}/{deal}")
def step(visit: CurrentVisit, rules: str, deal: str, step: Annotated[StepForm, Form()]) -> Response:
    place = _agreed(visit, rules, deal, dict(parse_qsl(step.place)))
    try:
        place = _stepped(place, step)
    except (IllegalMove, Unreadable) as refusal:
        return view.show(visit, place, refusal=refusal)
    if is_htmx(visit.request) or step.do == "solve":
        return view.show(visit, place, solves=step.do == "solve")
    return redirect(visit.request, place.address)


def _agreed(visit: Visit, rules: str, deal: str, fields: Mapping[str, str]) -> Place:
    dealt = addresses.read_deal(rules, deal, fields.get("cards", ""))
    consent.before_showing(visit, dealt)
    return Place.read(dealt, fields)


def _stepped(place: Place, step: StepForm) -> Place:
    if step.move:
        return place.play(step.move)
    if step.at is not None:
        return place.in_game(step.at)
    if step.strategy is not None:
        strategy = place.deal.rules.strategies.read(step.strategy)
        return replace(place, strategy=strategy, past_strategies="", point=None)
    return place.back() if step.do == "back" else place.forward() if step.do == "forward" else place
