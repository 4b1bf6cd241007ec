"""What a race's page, and the strip over its table, keep asking for: whatever has changed."""

from functools import lru_cache

from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from app.engine.errors import NotFound
from app.features.races import actions
from app.features.races.race import Race, Racer
from app.platform.web.words import DRAWN
from app.play.pages import fragment
from app.play.visit import visit_of


async def of_page(request: Request) -> Response:
    race, own = await actions.glance(await visit_of(request), request.path_params["race_id"])
    return _changes(request, "races/live.html", race, own)


async def of_strip(request: Request) -> Response:
    race, own = await actions.glance(await visit_of(request), request.path_params["race_id"])
    if own is None:
        raise NotFound("You have not joined this race.")
    return _changes(request, "races/strip.html", race, own) if race.shows_cards else Response(status_code=204)


def _changes(request: Request, template: str, race: Race, own: Racer | None) -> Response:
    """The request says which `stage` and `version` it has."""
    stage, asked = race.stage(own), request.query_params
    is_new_stage = stage != asked.get("stage")
    if not is_new_stage and race.version == asked.get("version"):
        return Response(status_code=204)
    return fragment(
        request.scope["visit"],
        template,
        race=race,
        own=own,
        stage=stage,
        is_new_stage=is_new_stage,
        rivals=_rivals,
    )


def _rivals(race: Race, own: Racer) -> Markup:
    return Markup(" ".join([_rival(racer) for _, racer in race.standings if racer is not own]))


@lru_cache(maxsize=1024)  # Thirty strips show each score, and most of them several times.
def _rival(racer: Racer) -> str:
    return DRAWN.templates.get_template("races/rival.html").render(racer=racer)
