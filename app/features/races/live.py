"""What open pages keep asking for: whatever has changed in a race.

These are ordinary requests, and a race lives in the database alone, so any worker can answer them, and a
proxy or PgBouncer needs no setting.
"""

from functools import lru_cache

from fastapi.concurrency import run_in_threadpool
from markupsafe import Markup
from starlette.requests import Request
from starlette.responses import Response

from app.engine.errors import NotFound
from app.engine.sentence import Sentence
from app.features.races import actions, store
from app.features.races.race import Race, Racer
from app.platform.web.words import Voice, drawn
from app.play.pages import fragment
from app.play.visit import visit_of


async def of_page(request: Request) -> Response:
    race, player = await actions.glance(await visit_of(request), request.path_params["race_id"])
    return _changes(request, "races/live.html", race, race.racer(player), race.stage(player), player=player)


async def of_strip(request: Request) -> Response:
    """The others' scores, over the table."""
    race, player = await actions.glance(await visit_of(request), request.path_params["race_id"])
    own = store.own_racer(race, player)
    if not race.shows_cards:
        return Response(status_code=204)
    return _changes(request, "races/strip.html", race, own, race.stage(player), rivals=_rivals)


async def of_banner(request: Request) -> Response:
    """The line that every other page has while the visitor has a race."""
    if not (found := await run_in_threadpool(actions.theirs, await visit_of(request))):
        raise NotFound(Sentence("You have no race."))
    race, own = found[0]
    return _changes(request, "races/banner.html", race, own, banner_stage(race, own))


def banner_stage(race: Race, own: Racer) -> str:
    return f"{race.stage(own.player).split()[0]} {race.id}"


def _changes(
    request: Request, template: str, race: Race, own: Racer | None, stage: str, **values: object
) -> Response:
    """The request says which `stage` and `version` it has."""
    is_new_stage = stage != request.query_params.get("stage")
    if not is_new_stage and race.version == request.query_params.get("version"):
        return Response(status_code=204)
    shown = {"race": race, "own": own, "stage": stage, "is_new_stage": is_new_stage}
    return fragment(request.scope["visit"], template, 200, **shown, **values)


def _rivals(race: Race, own: Racer) -> Markup:
    others = (racer for _, racer in race.standings if racer is not own)
    return Markup(" ".join([_rival(drawn(), racer, race.tags.get(racer.player.id)) for racer in others]))


@lru_cache(maxsize=1024)  # Thirty strips show each score, and most of them several times.
def _rival(voice: Voice, racer: Racer, tag: str | None) -> str:
    return voice.templates.get_template("races/rival.html").render(racer=racer, tag=tag)
