"""Answers with the table: gathers what it shows, then renders the fragment for htmx, or else the page."""

from fastapi import Response

from app.engine.reason import Reason
from app.engine.sentence import Sentence
from app.features.boards import actions as boards
from app.platform.web.rendering import is_htmx, redirect
from app.platform.web.words import spoken
from app.play import addresses, finishes
from app.play.felt_markup import Felt
from app.play.notes import Note
from app.play.pages import page, parts
from app.play.purposes import terms_of
from app.play.saved_game import SavedGame
from app.play.table_view import TableView
from app.play.visit import Visit


def changed(visit: Visit, game: SavedGame) -> Response:
    """Answers a press that changed the game. Without scripts, a redirect keeps Reload from pressing again."""
    if is_htmx(visit.request):
        return show(visit, TableView(game))
    return redirect(visit.request, addresses.of_game(game))


def show(visit: Visit, table: TableView, *, picked: str = "", status: int = 200) -> Response:
    game, terms = table.game, terms_of(table.game)
    note = terms.guide.note(game, table.note) if terms.guide else table.note
    shown = _paused(visit, game) if game.paused_at else _in_sight(visit, game, note, picked)
    shown |= {"terms": terms, "question": table.question, **table.extra}
    if is_htmx(visit.request):
        return page(visit, "table/fragment.html", status, **shown)
    leader = boards.leader(visit, game.deal) if terms.shows_number else None
    shown |= {"leader": leader, "player": visit.player}
    return page(visit, table.template or terms.page, status, **shown)


def _in_sight(visit: Visit, game: SavedGame, note: Note | None, picked: str) -> dict[str, object]:
    felt = Felt(game, playable=True, shown_move=note.shown_move if note else None, picked=picked)
    felt.mark_also(game.strategy or (note.strategy if note else None))
    finish, player = None, None
    if game.outcome.is_over:
        with visit.reading() as (records, player):
            finish = finishes.find(records, game.finish_id or "")
    return {
        "game": game,
        "felt": felt,
        "note": note,
        "finish": finish,
        "player": player,
        "score_parts": parts(visit, "score", finish) if finish else [],
        "parts": parts(visit, "result", finish) if finish else [],
        "milliseconds": finish.milliseconds if finish else game.milliseconds_at(visit.now),
        "spoken": spoken().say(Reason("after_a_change", game=game), game.family),
    }


def _paused(visit: Visit, game: SavedGame) -> dict[str, object]:
    """Has no felt and no note, and so names no card."""
    return {
        "game": game,
        "milliseconds": game.milliseconds_at(visit.now),
        "spoken": spoken().say(Sentence("Paused.")),
    }
