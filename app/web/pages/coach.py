"""Questions that a player puts to the coach at the table."""

from collections.abc import Callable
from functools import wraps

from fastapi import Response

from app.analysis.course.lessons import lesson_of
from app.store.aid import NotAgreed
from app.store.games import SavedGame
from app.web.actions import coach, games
from app.web.actions.games import Seen
from app.web.rendering import redirect
from app.web.table_form import Pressed, on_table
from app.web.views import lesson, notes, table
from app.web.views.notes import Note
from app.web.visit import Visit

_Route = Callable[[Visit, Seen, Pressed], Response]


def _asks_on_the_table(route: _Route) -> _Route:
    """Puts the question about help over the cards. A yes presses the same button, as `agreed`."""

    @wraps(route)
    def asking(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
        try:
            return route(visit, seen, pressed)
        except NotAgreed as question:
            action = visit.request.url.path.rpartition("/")[2]
            return table.show(visit, games.at_table(visit, seen), asking=action, at_stake=question.games)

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
        return table.show(visit, game)
    return _answered(visit, game, notes.of_chances(game, coach.chances(visit, game, agreed=pressed.agreed)))


@on_table("/review")
@_asks_on_the_table
def review(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = games.at_table(visit, seen)
    sweeper = coach.read_sweeper(pressed.sweeper)
    address = f"/review/{coach.accept_review(visit, game, agreed=pressed.agreed).id}"
    return redirect(visit.request, f"{address}?sweeper={sweeper}" if sweeper else address)


def _hint(visit: Visit, seen: Seen, pressed: Pressed, stage: int, *, peek: bool) -> Response:
    game, sweeper = games.at_table(visit, seen), coach.read_sweeper(pressed.sweeper)
    if game.paused_at:
        return table.show(visit, game)
    if lesson_of(game.purpose):
        return table.show(visit, game, lesson.hint(game))
    found = coach.hint(visit, game, sweeper, peek=peek, agreed=pressed.agreed)
    return _answered(visit, game, notes.of_hint(game, found, stage, sweeper))


def _answered(visit: Visit, asked_of: SavedGame, note: Note) -> Response:
    """Another tab may have moved during the search."""
    game = games.at_table(visit, Seen(asked_of.deal, asked_of.purpose, asked_of.id, asked_of.revision))
    return table.show(visit, game, note if game.moves == asked_of.moves else None)
