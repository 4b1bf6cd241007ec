"""Questions that a player puts to the coach at the table."""

from collections.abc import Callable
from functools import wraps

from fastapi import Response

from app.features.coach import actions
from app.features.learn import notes as lesson
from app.features.learn.lessons import lesson_of
from app.platform.web.rendering import redirect
from app.play import actions as games
from app.play import notes
from app.play.aid import NotAgreed
from app.play.notes import Note
from app.play.press import Press
from app.play.store import SavedGame
from app.play.table_form import on_table
from app.play.visit import Visit
from app.site.table import view

_Route = Callable[[Visit, Press], Response]


def _asks_on_the_table(route: _Route) -> _Route:
    """Puts the question about help over the cards. A yes presses the same button, as `agreed`."""

    @wraps(route)
    def asking(visit: Visit, press: Press) -> Response:
        try:
            return route(visit, press)
        except NotAgreed as question:
            action = visit.request.url.path.rpartition("/")[2]
            return view.show(visit, games.to_act_on(visit, press), asking=action, at_stake=question.games)

    return asking


@on_table("/hint")
@_asks_on_the_table
def hint(visit: Visit, press: Press) -> Response:
    """Fair: it does not look at the stock. Each press tells one stage more."""
    return _hint(visit, press, press.stage + 1, peek=False)


@on_table("/peek")
@_asks_on_the_table
def peek(visit: Visit, press: Press) -> Response:
    """A move that comes from the stock has no idea to teach, so it is told at once."""
    return _hint(visit, press, notes.MOVE, peek=True)


@on_table("/chances")
@_asks_on_the_table
def chances(visit: Visit, press: Press) -> Response:
    game = games.to_act_on(visit, press)
    if game.paused_at:
        return view.show(visit, game)
    return _answered(
        visit, press, game, notes.of_chances(game, actions.chances(visit, game, agreed=press.agreed))
    )


@on_table("/review")
@_asks_on_the_table
def review(visit: Visit, press: Press) -> Response:
    game = games.to_act_on(visit, press)
    strategy = game.coach.read_strategy(press.strategy)
    address = f"/review/{actions.accept_review(visit, game, agreed=press.agreed).id}"
    return redirect(visit.request, f"{address}?strategy={strategy}" if strategy else address)


def _hint(visit: Visit, press: Press, stage: int, *, peek: bool) -> Response:
    game = games.to_act_on(visit, press)
    strategy = game.coach.read_strategy(press.strategy)
    if game.paused_at:
        return view.show(visit, game)
    if lesson_of(game.purpose):
        return view.show(visit, game, lesson.hint(game))
    found = actions.hint(visit, game, strategy, peek=peek, agreed=press.agreed)
    return _answered(visit, press, game, notes.of_hint(game, found, stage, strategy))


def _answered(visit: Visit, press: Press, asked_of: SavedGame, note: Note) -> Response:
    """Another tab may have moved during the search."""
    game = games.to_show(visit, press)
    return view.show(visit, game, note if game.moves == asked_of.moves else None)
