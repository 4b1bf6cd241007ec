"""Makes routes of the table's buttons and of the features' tables, and draws what they answer."""

import asyncio
from inspect import iscoroutinefunction
from urllib.parse import parse_qsl

from fastapi import Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.routing import Route

from app.engine.errors import IllegalMove, NotFound, Refusal, Stale, Unreadable
from app.engine.reason import Reason
from app.platform.web.errors import problem_of
from app.platform.web.rendering import is_htmx, redirect
from app.play import actions as game_actions
from app.play import addresses
from app.play.consent import Question
from app.play.notes import Note
from app.play.players.presses import Repeated
from app.play.press import Press
from app.play.purposes import NotAllowed
from app.play.saved_game import SavedGame
from app.play.table_view import Button, TablePage, TableView
from app.play.visit import Visit, visit_of
from app.site.table import view


def _resign(visit: Visit, press: Press) -> SavedGame | TableView:
    """Asks first, unless the table's script has done so."""
    if press.agreed or is_htmx(visit.request):
        return game_actions.resign(visit, press)
    game = game_actions.to_show(visit, press)
    return game if game.ended_at else TableView(game, question=Reason("give_up"))


# The table's own buttons. Features, such as the coach, bring more.
BUTTONS: dict[str, Button] = {
    "move": game_actions.move,
    "undo": game_actions.undo,
    "redo": game_actions.redo,
    "restart": game_actions.restart,
    "pause": game_actions.pause,
    "resume": game_actions.resume,
    "strategy": game_actions.mark_strategy,
    "resign": _resign,
    "look": game_actions.to_show,
}


def of_button(name: str, button: Button) -> Route:
    """Reads the form itself, since FastAPI's way of doing so took a fifth of a move's time."""
    is_step = iscoroutinefunction(button)

    async def endpoint(request: Request) -> Response:
        form = dict(parse_qsl((await request.body()).decode(errors="replace"), keep_blank_values=True))
        visit, press = await request.scope["visit"].admit(form), Press.read(form)
        try:
            if is_step:
                return await _stepped(visit, await button(visit, press))  # type: ignore[misc]
            return await run_in_threadpool(lambda: _drawn(visit, button(visit, press), press.strict))
        except (Unreadable, IllegalMove, NotFound, Stale, NotAllowed, Question, Repeated) as refusal:
            return await run_in_threadpool(_refused, visit, press, refusal)

    return Route(f"/table/{name}", endpoint, methods=["POST"])


def of_page(path: str, table_page: TablePage) -> Route:
    async def endpoint(request: Request) -> Response:
        visit = await visit_of(request)
        return await run_in_threadpool(lambda: _drawn(visit, table_page(visit, **request.path_params)))

    return Route(path, endpoint)


async def _stepped(visit: Visit, game: SavedGame) -> Response:
    """Draws the table after a step. A game that goes on needs no more from the database, and so no thread."""
    if game.outcome.is_over:
        return await run_in_threadpool(view.changed, visit, game)
    answer = view.changed(visit, game)
    await asyncio.sleep(0)  # It is quicker to draw all of a batch's tables first, and then to compress them.
    return answer


def _drawn(visit: Visit, answer: object, is_page_strict: bool = False) -> Response:
    if isinstance(answer, SavedGame) and is_page_strict and not answer.deadline:
        return redirect(visit.request, addresses.of_game(answer))  # A casual game needs a page of its own.
    if isinstance(answer, SavedGame):
        return view.changed(visit, answer)
    if isinstance(answer, TableView):
        return view.show(visit, answer)
    assert isinstance(answer, Response), "a button or page gives a game, a table or a response"
    return answer


def _refused(visit: Visit, press: Press, refusal: Refusal) -> Response:
    """Shows the table as it now is, with the reason."""
    game = game_actions.to_show(visit, press)
    if isinstance(refusal, Repeated):  # Its first answer was lost.
        return view.changed(visit, game)
    if isinstance(refusal, Question):
        return view.show(visit, TableView(game, question=refusal.reason))
    return view.show(visit, TableView(game, Note(refusal.why, "refusal")), status=problem_of(refusal).status)
