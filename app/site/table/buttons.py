"""What the table's own buttons do. The coach brings its own."""

from app.engine.game import playing
from app.engine.reason import Reason
from app.platform.web.rendering import is_htmx
from app.play import actions as game_actions
from app.play.press import Press
from app.play.saved_game import SavedGame
from app.play.table_view import Button, TableView
from app.play.visit import Visit


async def move(visit: Visit, press: Press) -> SavedGame:
    return await game_actions.advance(visit, press, playing(press.move))


async def undo(visit: Visit, press: Press) -> SavedGame:
    return await game_actions.advance(visit, press, game_actions.undoing(press.to))


async def redo(visit: Visit, press: Press) -> SavedGame:
    return await game_actions.advance(visit, press, game_actions.redoing)


def resign(visit: Visit, press: Press) -> SavedGame | TableView:
    """The table's script has asked already."""
    if press.agreed or is_htmx(visit.request):
        return game_actions.resign(visit, press)
    game = game_actions.to_show(visit, press)
    return game if game.ended_at else TableView(game, question=Reason("give_up"))


BUTTONS: dict[str, Button] = {
    "move": move,
    "undo": undo,
    "redo": redo,
    "restart": game_actions.restart,
    "pause": game_actions.pause,
    "resume": game_actions.resume,
    "strategy": game_actions.mark_strategy,
    "resign": resign,
    "look": game_actions.to_show,
}
