"""Routes for the table's form. Each gets what was pressed; a refusal is shown on the table as it now is."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import iscoroutinefunction
from typing import Any, TypeVar, cast
from urllib.parse import parse_qsl

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field, ValidationError
from starlette.routing import Route

from app.engine.errors import IllegalMove, NotFound, Refusal, Unreadable
from app.platform.web.errors import problem_of
from app.play import actions, addresses
from app.play.actions import Seen
from app.play.notes import Note
from app.play.players.presses import mark_of
from app.play.store import Stale
from app.play.visit import Visit, visit_of
from app.site.table import view


class Pressed(BaseModel):
    game: str = ""  # Empty until the game is saved.
    revision: int = 0
    press: str = Field(default="", pattern="^([0-9a-f]{32})?$")  # Random, and the same in each retry.
    move: str = ""
    to: int | None = None
    agreed: bool = False
    sweeper: str = ""
    stage: int = 0


TableRoute = TypeVar("TableRoute", bound=Callable[[Visit, Seen, Pressed], Response | Awaitable[Response]])


# The application tries these itself, and first: an included router would match each of them twice.
ROUTES: list[Route] = []


def on_table(path: str = "") -> Callable[[TableRoute], TableRoute]:
    """Reads the form itself, since FastAPI's way of doing so took a fifth of a move's time."""

    def register(route: TableRoute) -> TableRoute:
        answer: Any = route if iscoroutinefunction(route) else partial(run_in_threadpool, cast(Any, route))

        async def endpoint(request: Request) -> Response:
            visit, pressed = await visit_of(request), _read(await request.body())
            seen = Seen(*addresses.deal_at(request), pressed.game, pressed.revision, mark_of(pressed.press))
            try:
                return cast(Response, await answer(visit, seen, pressed))
            except (Unreadable, IllegalMove, Stale, NotFound) as refusal:
                return await run_in_threadpool(_refused, visit, seen, refusal)

        ROUTES.append(Route(f"/play/{{rules}}/{{deal}}{path}", endpoint, methods=["POST"]))
        return route

    return register


def _refused(visit: Visit, seen: Seen, refusal: Refusal) -> Response:
    game = actions.at_table(visit, seen)
    return view.show(visit, game, Note(refusal.why, "refusal"), status=problem_of(refusal).status)


def _read(body: bytes) -> Pressed:
    try:
        return Pressed.model_validate(dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))
    except ValidationError as error:
        raise Unreadable(f"The form’s “{error.errors()[0]['loc'][0]}” cannot be read.") from None
