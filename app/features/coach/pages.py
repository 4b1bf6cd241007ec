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
from app.play.actions import Seen
from app.play.aid import NotAgreed
from app.play.notes import Note
from app.play.store import SavedGame
from app.play.table_form import Pressed, on_table
from app.play.visit import Visit
from app.site.table import view

_Route = Callable[[Visit, Seen, Pressed], Response]


def _asks_on_the_table(route: _Route) -> _Route:
    """Puts the question about help over the cards. A yes presses the same button, as `agreed`."""

    @wraps(route)
    def asking(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
        try:
            return route(visit, seen, pressed)
        except NotAgreed as question:
            action = visit.request.url.path.rpartition("/")[2]
            return view.show(visit, games.at_table(visit, seen), asking=action, at_stake=question.games)

    return asking


@on_table("/hint")
@_asks_on_the_table
def hint(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    """Fair: it does not look at the stock. Each press tells one stage more."""
    return _hint(visit, seen, pressed, pressed.stage + 1, peek=False)


@on_table("/peek")
@_asks_on_the_table
def peek(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    """A move that comes from the stock has no idea to teach, so it is told at once."""
    return _hint(visit, seen, pressed, notes.MOVE, peek=True)


@on_table("/chances")
@_asks_on_the_table
def chances(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = games.at_table(visit, seen)
    if game.paused_at:
        return view.show(visit, game)
    return _answered(visit, game, notes.of_chances(game, actions.chances(visit, game, agreed=pressed.agreed)))


@on_table("/review")
@_asks_on_the_table
def review(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = games.at_table(visit, seen)
    sweeper = actions.read_sweeper(pressed.sweeper)
    address = f"/review/{actions.accept_review(visit, game, agreed=pressed.agreed).id}"
    return redirect(visit.request, f"{address}?sweeper={sweeper}" if sweeper else address)


def _hint(visit: Visit, seen: Seen, pressed: Pressed, stage: int, *, peek: bool) -> Response:
    game, sweeper = games.at_table(visit, seen), actions.read_sweeper(pressed.sweeper)
    if game.paused_at:
        return view.show(visit, game)
    if lesson_of(game.purpose):
        return view.show(visit, game, lesson.hint(game))
    found = actions.hint(visit, game, sweeper, peek=peek, agreed=pressed.agreed)
    return _answered(visit, game, notes.of_hint(game, found, stage, sweeper))


def _answered(visit: Visit, asked_of: SavedGame, note: Note) -> Response:
    """Another tab may have moved during the search."""
    game = games.at_table(visit, Seen(asked_of.deal, asked_of.purpose, asked_of.id, asked_of.revision))
    return view.show(visit, game, note if game.moves == asked_of.moves else None)
