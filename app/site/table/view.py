"""Answers with the table: gathers what it shows, then renders the fragment for htmx, or else the page."""

import asyncio

from fastapi import Response
from fastapi.concurrency import run_in_threadpool

from app.engine.reason import Reason
from app.features.boards import actions as rankings
from app.features.coach import actions as coach
from app.features.coach import grades, summary
from app.features.learn import notes
from app.platform.web.rendering import is_htmx, page, redirect
from app.platform.web.words import SPOKEN
from app.play import actions as games
from app.play import addresses
from app.play.aid import GUIDED_PURPOSES
from app.play.felt import Felt
from app.play.notes import Note
from app.play.store import SavedGame
from app.play.visit import Visit
from app.site.table import result as results


async def stepped(visit: Visit, game: SavedGame) -> Response:
    """A game that goes on needs nothing more from the database, and so needs no thread."""
    if game.outcome.is_over:
        return await run_in_threadpool(changed, visit, game)
    answer = changed(visit, game)
    await asyncio.sleep(0)  # A convoy's tables are drawn faster in one run than between their compressions.
    return answer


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
    template: str = "table/page.html",
    **extra: object,
) -> Response:
    """A `template` that extends play.html may be given, with the `extra` that it shows."""
    if visit.request.method == "GET" and not game.paused_at:
        _ask_before_opening(visit, game)
    shown = _paused(visit, game) if game.paused_at else _in_sight(visit, game, note, picked)
    if is_htmx(visit.request):
        return page(visit.request, "table/fragment.html", status, asking=asking, **shown, **extra)
    around = {
        "debrief": summary.of(visit, game) if game.outcome.is_over else None,
        "grade": grades.known_grade(visit, game.deal),
        "leader": rankings.leader(visit, game.deal),
    }
    return page(visit.request, template, status, asking=asking, **shown, **around, **extra)


def _ask_before_opening(visit: Visit, game: SavedGame) -> None:
    """Another game may have these cards."""
    if game.purpose.kind in GUIDED_PURPOSES:
        coach.ask_if_at_stake(visit, game)
    games.ask_if_paused(visit, game.deal)


def _in_sight(visit: Visit, game: SavedGame, note: Note | None, picked: str) -> dict[str, object]:
    if game.purpose.kind == "lesson":
        note = notes.guided(game, note)
    shown_move, noted = (note.shown_move, note.noted) if note else (None, ())
    result = results.of(visit, game)
    return {
        "game": game,
        "felt": Felt(game, playable=True, shown_move=shown_move, noted=noted, picked=picked),
        "note": note,
        "result": result,
        "milliseconds": result.finish.milliseconds if result else game.milliseconds_at(visit.now),
        "spoken": SPOKEN.say(Reason("after_a_change", game=game), game.family),
    }


def _paused(visit: Visit, game: SavedGame) -> dict[str, object]:
    """Has no felt and no note, and so names no card."""
    return {"game": game, "milliseconds": game.milliseconds_at(visit.now), "spoken": "Paused."}
