"""The coach's buttons on the table. Their sentences are in templates/coach/hints.html."""

from collections.abc import Callable

from fastapi import Response

from app.engine.coaching.course import in_course_words
from app.engine.coaching.hints import Hint
from app.engine.coaching.review import Chances
from app.engine.game import Game
from app.engine.reason import Reason
from app.features.coach import actions
from app.platform.web.rendering import redirect
from app.play import actions as game_actions
from app.play import consent, steps
from app.play.notes import Note
from app.play.press import Press
from app.play.purposes import terms_of
from app.play.saved_game import SavedGame
from app.play.table_view import TableView
from app.play.visit import Visit


def hint(visit: Visit, press: Press) -> TableView:
    return _hint(visit, press, peek=False)


def peek(visit: Visit, press: Press) -> TableView:
    """The move that the order of the stock shows to be best."""
    return _hint(visit, press, peek=True)


def chances(visit: Visit, press: Press) -> TableView:
    return _advise(visit, press, lambda game: _chances_note(game, actions.chances(visit, game)))


def review(visit: Visit, press: Press) -> Response:
    actions.note_help(visit, _agreed(visit, press))
    return redirect(visit.request, f"/review/{game_actions.named(visit, press).id}?of=now")


def _hint(visit: Visit, press: Press, *, peek: bool) -> TableView:
    def note(game: SavedGame) -> Note | None:
        if guide := terms_of(game).guide:
            return guide.hint(game)
        return hint_note(game, actions.hint(visit, game, peek=peek))

    return _advise(visit, press, note)


def _advise(visit: Visit, press: Press, advice: Callable[[SavedGame], Note | None]) -> TableView:
    """Shows the advice, unless another tab has moved during the search."""
    steps.require_current(asked_of := _agreed(visit, press))
    note = advice(asked_of)
    game = game_actions.to_show(visit, press)
    return TableView(game, note if game.moves == asked_of.moves else None)


def _agreed(visit: Visit, press: Press) -> SavedGame:
    """The game on the table. If there is a question, a yes presses the same button again."""
    game = game_actions.named(visit, press)
    if not (press.agreed or terms_of(game).guide):
        consent.ask_if_costly(visit, game.deal, game.id)
    return game


def hint_note(game: Game, hint: Hint) -> Note:
    if hint.move is None or hint.reason is None:
        return Note(Reason("nothing_to_hint"))
    why = in_course_words(game, hint.move, hint.strategy, hint.reason)
    said = Reason("hint", move=hint.move, why=why, family=game.family)
    return Note(said, shown_move=hint.move, offered_move=hint.move)


def _chances_note(game: Game, chances: Chances) -> Note:
    way_back = chances.last_winnable if chances.verdict == "lost" else None
    may_peek = game.deal.rules.has_stock and not game.outcome.is_over
    why = Reason("chances_answer", game=game, chances=chances)
    return Note(why, offered_undo=way_back, offers_peek=may_peek)


BUTTONS = {button.__name__: button for button in (hint, peek, chances, review)}
