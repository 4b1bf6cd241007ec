"""Answers with the table: gathers what it shows, then renders the fragment for htmx, or else the page."""

from fastapi import Response

from app.engine.reason import Reason
from app.features.boards import actions as boards
from app.features.coach import actions as coach
from app.features.coach import grades
from app.platform.web.rendering import is_htmx, page, redirect
from app.platform.web.words import SPOKEN
from app.play import actions as games
from app.play import addresses, aid
from app.play.aid import Aid
from app.play.felt_markup import Felt
from app.play.notes import Note
from app.play.purposes import terms_of
from app.play.store import SavedGame
from app.play.table_view import TableView
from app.play.visit import Visit
from app.site.table import result as results


def changed(visit: Visit, game: SavedGame) -> Response:
    """Answers a press that changed the game. Without scripts, a redirect keeps Reload from pressing again."""
    if is_htmx(visit.request):
        return show(visit, TableView(game))
    return redirect(visit.request, addresses.of_game(game))


def show(visit: Visit, table: TableView, *, picked: str = "", status: int = 200) -> Response:
    game, terms = table.game, terms_of(table.game)
    if visit.request.method == "GET" and not game.paused_at and not game.is_sealed:
        # Another game may have these cards.
        if terms.guide:
            coach.ask_if_at_stake(visit, game)
        games.ask_if_paused(visit, game.deal)
    note = terms.guide.note(game, table.note) if terms.guide else table.note
    if not game.begun_at and game.aid == Aid.UNDO and (note is None or note.tone == "plain"):
        note = _warning_of_second_try(visit, game) or note
    shown = _paused(visit, game) if game.paused_at else _in_sight(visit, game, note, picked)
    shown |= {"terms": terms, "asking": table.asking, **table.extra}
    if is_htmx(visit.request):
        return page(visit.request, "table/fragment.html", status, **shown)
    return page(
        visit.request,
        table.template or terms.page,
        status,
        summary=results.summary_of(visit, game) if game.outcome.is_over and not game.is_sealed else None,
        grade=grades.known_grade(visit, game.deal) if terms.shows_number else None,
        leader=boards.leader(visit, game.deal) if terms.shows_number else None,
        **shown,
    )


def _warning_of_second_try(visit: Visit, game: SavedGame) -> Note | None:
    with visit.reading() as (records, player):
        others = aid.first_tries(records, player, game.deal)
    return Note(Reason("makes_a_second_try", game=others[0]), "plain") if others else None


def _in_sight(visit: Visit, game: SavedGame, note: Note | None, picked: str) -> dict[str, object]:
    shown_move, noted = (note.shown_move, note.noted) if note else (None, ())
    result = results.of(visit, game)
    felt = Felt(game, playable=True, shown_move=shown_move, noted=noted, picked=picked)
    # A player who has marked none sees the coach's while a note speaks of it.
    felt.show_strategy(game.strategy or (note.strategy if note else None))
    return {
        "game": game,
        "felt": felt,
        "note": note,
        "result": result,
        "milliseconds": result.finish.milliseconds if result else game.milliseconds_at(visit.now),
        "spoken": SPOKEN.say(Reason("after_a_change", game=game), game.family),
    }


def _paused(visit: Visit, game: SavedGame) -> dict[str, object]:
    """Has no felt and no note, and so names no card."""
    return {"game": game, "milliseconds": game.milliseconds_at(visit.now), "spoken": "Paused."}
