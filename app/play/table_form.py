"""Routes for the table's form. Each gets what was pressed; a refusal is shown on the table as it now is."""

from collections.abc import Awaitable, Callable
from functools import partial
from inspect import iscoroutinefunction
from typing import Any, TypeVar, cast
from urllib.parse import parse_qsl

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.routing import Route

from app.engine.errors import IllegalMove, Refusal, Unreadable
from app.platform.web.errors import problem_of
from app.play import actions
from app.play.notes import Note
from app.play.press import Press
from app.play.store import Stale
from app.play.visit import Visit, visit_of
from app.site.table import view

TableRoute = TypeVar("TableRoute", bound=Callable[[Visit, Press], Response | Awaitable[Response]])


# The application tries these itself, and first: an included router would match each of them twice.
ROUTES: list[Route] = []


def on_table(path: str) -> Callable[[TableRoute], TableRoute]:
    """Reads the form itself, since FastAPI's way of doing so took a fifth of a move's time."""

    def register(route: TableRoute) -> TableRoute:
        answer: Any = route if iscoroutinefunction(route) else partial(run_in_threadpool, cast(Any, route))

        async def endpoint(request: Request) -> Response:
            visit, body = await visit_of(request), await request.body()
            press = Press.read(dict(parse_qsl(body.decode(errors="replace"), keep_blank_values=True)))
            try:
                return cast(Response, await answer(visit, press))
            except (Unreadable, IllegalMove, Stale) as refusal:
                return await run_in_threadpool(_refused, visit, press, refusal)

        ROUTES.append(Route(f"/table{path}", endpoint, methods=["POST"]))
        return route

    return register


def _refused(visit: Visit, press: Press, refusal: Refusal) -> Response:
    game = actions.to_show(visit, press)
    return view.show(visit, game, Note(refusal.why, "refusal"), status=problem_of(refusal).status)
