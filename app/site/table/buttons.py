"""What the table's own buttons do. The coach brings its own."""

from app.engine.game import playing
from app.play import actions as games
from app.play import pauses, strict
from app.play.press import Press
from app.play.store import SavedGame
from app.play.table_view import Button
from app.play.visit import Visit


async def move(visit: Visit, press: Press) -> SavedGame:
    return await games.advance_at_table(visit, press, playing(press.move))


async def undo(visit: Visit, press: Press) -> SavedGame:
    return await games.advance_at_table(visit, press, games.undoing(press.to))


async def redo(visit: Visit, press: Press) -> SavedGame:
    return await games.advance_at_table(visit, press, games.redoing)


BUTTONS: dict[str, Button] = {
    "move": move,
    "undo": undo,
    "redo": redo,
    "restart": games.restart,
    "pause": lambda visit, press: games.change_clock(visit, press, pauses.pause),
    "resume": lambda visit, press: games.change_clock(visit, press, pauses.resume),
    "strategy": games.mark_strategy,
    "resign": lambda visit, press: strict.resign(visit, press.game, press.revision),
    "look": games.to_show,
}
