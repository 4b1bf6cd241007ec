"""Questions that a player puts to the coach at the table."""

from fastapi import Response

from app.analysis.course.lessons import lesson_of
from app.store.aid import needs_consent
from app.store.games import SavedGame
from app.web.actions import coach, games
from app.web.actions.games import Seen
from app.web.rendering import redirect
from app.web.table_form import Pressed, on_table
from app.web.views import lesson, notes, table
from app.web.views.notes import Note
from app.web.visit import Visit


@on_table("/hint")
def hint(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    """Fair: it does not look at the stock. Each press tells one stage more."""
    return _hint(visit, seen, pressed, "hint", pressed.stage + 1)


@on_table("/peek")
def peek(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    """A move that comes from the stock has no idea to teach, so it is told at once."""
    return _hint(visit, seen, pressed, "peek", notes.MOVE)


@on_table("/chances")
def chances(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = games.at_table(visit, seen)
    if game.paused_at:
        return table.show(visit, game)
    if needs_consent("chances", game, game.aid) and not pressed.agreed:
        return table.show(visit, game, asking="chances")
    return _answered(visit, game, notes.of_chances(game, coach.chances(visit, game)))


@on_table("/review")
def review(visit: Visit, seen: Seen, pressed: Pressed) -> Response:
    game = games.at_table(visit, seen)
    if needs_consent("review", game, game.aid) and not pressed.agreed:
        return table.show(visit, game, asking="review")
    sweeper = coach.read_sweeper(pressed.sweeper)
    address = f"/review/{coach.accept_review(visit, game).id}"
    return redirect(visit.request, f"{address}?sweeper={sweeper}" if sweeper else address)


def _hint(visit: Visit, seen: Seen, pressed: Pressed, action: str, stage: int) -> Response:
    game, sweeper = games.at_table(visit, seen), coach.read_sweeper(pressed.sweeper)
    if game.paused_at:
        return table.show(visit, game)
    if lesson_of(game.purpose):
        return table.show(visit, game, lesson.hint(game))
    if needs_consent("hint", game, game.aid) and not pressed.agreed:
        return table.show(visit, game, asking=action)
    found = coach.hint(visit, game, sweeper, peek=action == "peek")
    return _answered(visit, game, notes.of_hint(game, found, stage, sweeper))


def _answered(visit: Visit, asked_of: SavedGame, note: Note) -> Response:
    """Another tab may have moved during the search."""
    game = games.at_table(visit, Seen(asked_of.deal, asked_of.purpose, asked_of.id, asked_of.revision))
    return table.show(visit, game, note if game.moves == asked_of.moves else None)
