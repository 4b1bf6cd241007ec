"""What the table's own buttons do. The coach brings its own."""

from app.engine.game import playing
from app.platform.web.rendering import is_htmx
from app.play import actions as games
from app.play import pauses, strict
from app.play.press import Press
from app.play.store import SavedGame
from app.play.table_view import Button, TableView
from app.play.visit import Visit


async def move(visit: Visit, press: Press) -> SavedGame:
    return await games.advance_at_table(visit, press, playing(press.move))


async def undo(visit: Visit, press: Press) -> SavedGame:
    return await games.advance_at_table(visit, press, games.undoing(press.to))


async def redo(visit: Visit, press: Press) -> SavedGame:
    return await games.advance_at_table(visit, press, games.redoing)


def resign(visit: Visit, press: Press) -> SavedGame | TableView:
    """The table's script has asked already."""
    if press.agreed or is_htmx(visit.request):
        return strict.resign(visit, press.game, press.revision)
    game = games.to_show(visit, press)
    return game if game.ended_at else TableView(game, asking="resign")


BUTTONS: dict[str, Button] = {
    "move": move,
    "undo": undo,
    "redo": redo,
    "restart": games.restart,
    "pause": lambda visit, press: games.change_clock(visit, press, pauses.pause),
    "resume": lambda visit, press: games.change_clock(visit, press, pauses.resume),
    "strategy": games.mark_strategy,
    "resign": resign,
    "look": games.to_show,
}
