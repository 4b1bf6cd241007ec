"""Routes for the table's form. Each gets what was pressed; a refusal is shown on the table as it now is."""

from collections.abc import Callable
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, ValidationError

from app.rules.errors import IllegalMove, NotFound, Unreadable
from app.store.games import Stale
from app.store.presses import mark_of
from app.web import addresses
from app.web.actions import games
from app.web.actions.games import Seen
from app.web.errors import problem_of
from app.web.views import table
from app.web.views.notes import Note
from app.web.visit import Visit, visit_of


class Pressed(BaseModel):
    game: str = ""  # Empty until the game is saved.
    revision: int = 0
    press: str = Field(default="", pattern="^([0-9a-f]{32})?$")  # Random, and the same in each retry.
    move: str = ""
    to: int | None = None
    agreed: bool = False
    sweeper: str = ""
    stage: int = 0


TableRoute = Callable[[Visit, Seen, Pressed], Response]


def on_table(router: APIRouter, path: str = "") -> Callable[[TableRoute], TableRoute]:
    """Reads the form itself, since FastAPI's way of doing so took a fifth of a move's time."""

    def register(route: TableRoute) -> TableRoute:
        def answer(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
            try:
                return route(visit, seen, pressed)
            except (Unreadable, IllegalMove, Stale, NotFound) as refusal:
                game, note = games.latest(visit, seen.deal, seen.purpose), Note(refusal.why, "refusal")
                return table.show(visit, game, note, status=problem_of(refusal).status)

        async def endpoint(request: Request) -> Response:
            pressed = _read(await request.body())
            seen = Seen(*addresses.deal_at(request), pressed.game, pressed.revision, mark_of(pressed.press))
            return await run_in_threadpool(answer, visit_of(request), seen, pressed)

        router.add_route(f"/play/{{rules}}/{{deal}}{path}", endpoint, methods=["POST"])
        return route

    return register


def _read(body: bytes) -> Pressed:
    try:
        return Pressed.model_validate(dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))
    except ValidationError as error:
        raise Unreadable(f"The form’s “{error.errors()[0]['loc'][0]}” cannot be read.") from None
