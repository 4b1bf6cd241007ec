"""Answers with the table: gathers what it shows, then renders the fragment for htmx, or else the page."""

from fastapi import Response

from app.rules.reason import Reason
from app.store.games import SavedGame
from app.web import addresses
from app.web.actions import coach, rankings, results
from app.web.rendering import is_htmx, page, redirect
from app.web.views import lesson
from app.web.views.felt import Felt
from app.web.views.notes import Note
from app.web.visit import Visit
from app.web.words import SPOKEN


def changed(visit: Visit, game: SavedGame, note: Note | None = None) -> Response:
    """Without scripts, a redirect keeps Reload from sending the form again."""
    if is_htmx(visit.request):
        return show(visit, game, note)
    return redirect(visit.request, addresses.of_game(game))


def show(
    visit: Visit,
    game: SavedGame,
    note: Note | None = None,
    *,
    picked: str = "",
    status: int = 200,
    asking: str = "",
) -> Response:
    if game.paused_at:
        return _paused(visit, game, status)
    if game.purpose.kind == "lesson":
        note = lesson.guided(game, note)
    result = results.of(visit, game)
    shown = {
        "game": game,
        "felt": Felt(game, playable=True, shown_move=note.shown_move if note else None, picked=picked),
        "note": note,
        "result": result,
        "milliseconds": result.finish.milliseconds if result else game.milliseconds_at(visit.now),
        "spoken": SPOKEN.say(Reason("after_a_change", game=game), game.family),
        "asking": asking,
    }
    if is_htmx(visit.request):
        return page(visit.request, "parts/table.html", status, best=None, **shown)
    best = coach.best_possible(visit, game.deal) if game.outcome.status == "stuck" else None
    return page(
        visit.request, "play.html", status, best=best, leader=rankings.leader(visit, game.deal), **shown
    )


def _paused(visit: Visit, game: SavedGame, status: int) -> Response:
    """Has no felt and no note, and so names no card."""
    shown = {"game": game, "milliseconds": game.milliseconds_at(visit.now), "spoken": "Paused."}
    if is_htmx(visit.request):
        return page(visit.request, "parts/table.html", status, **shown)
    return page(visit.request, "play.html", status, leader=rankings.leader(visit, game.deal), **shown)
