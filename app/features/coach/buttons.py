"""The coach's buttons on the table."""

from collections.abc import Callable
from functools import partial

from fastapi import Response

from app.features.coach import actions, hints
from app.platform.web.rendering import redirect
from app.play import actions as games
from app.play.aid import NotAgreed
from app.play.notes import MOVE, Note
from app.play.press import Press
from app.play.purposes import terms_of
from app.play.store import SavedGame
from app.play.table_view import TableView
from app.play.visit import Visit


def hint(visit: Visit, press: Press) -> TableView:
    """Tells one stage more of a hint that does not look at the stock."""
    return _hint(visit, press, press.stage + 1, peek=False)


def peek(visit: Visit, press: Press) -> TableView:
    """Tells at once the move that the stock shows to be best, since it has no idea to teach."""
    return _hint(visit, press, MOVE, peek=True)


def chances(visit: Visit, press: Press) -> TableView:
    game = games.to_act_on(visit, press)
    if game.paused_at:
        return TableView(game)
    return _answered(
        visit, press, game, hints.chances_note(game, actions.chances(visit, game, agreed=press.agreed))
    )


def review(visit: Visit, press: Press) -> Response:
    game = games.to_act_on(visit, press)
    game = actions.accept_review(visit, game, agreed=press.agreed)
    return redirect(visit.request, f"/review/{game.id}?of=now")


def _hint(visit: Visit, press: Press, stage: int, *, peek: bool) -> TableView:
    game = games.to_act_on(visit, press)
    if game.paused_at:
        return TableView(game)
    if guide := terms_of(game).guide:
        return TableView(game, guide.hint(game))
    found = actions.hint(visit, game, peek=peek, agreed=press.agreed)
    return _answered(visit, press, game, hints.hint_note(game, found, stage, game.strategy))


def _answered(visit: Visit, press: Press, asked_of: SavedGame, note: Note) -> TableView:
    """Shows the note, unless another tab has moved during the search."""
    game = games.to_show(visit, press)
    return TableView(game, note if game.moves == asked_of.moves else None)


def _asking_first(
    button: Callable[[Visit, Press], TableView | Response], visit: Visit, press: Press
) -> TableView | Response:
    """Puts the question about help over the cards, if it is needed. A yes presses the same button again."""
    try:
        return button(visit, press)
    except NotAgreed as question:
        return TableView(
            games.to_show(visit, press), asking=button.__name__, extra={"at_stake": question.games}
        )


BUTTONS = {button.__name__: partial(_asking_first, button) for button in (hint, peek, chances, review)}
