"""How a feature answers with the table. It says what to show, and `app.site.table` draws it."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from starlette.responses import Response

from app.engine.reason import Reason
from app.play.notes import Note
from app.play.press import Press
from app.play.saved_game import SavedGame
from app.play.visit import Visit


@dataclass(frozen=True)
class TableView:
    game: SavedGame
    note: Note | None = None
    question: Reason | None = None  # If the player agrees, the same button is pressed again.
    template: str = ""  # In place of the page that the game's terms name.
    extra: Mapping[str, object] = field(default_factory=dict)  # For the template.


# Gives the game that it changed, or a table to show, or somewhere else to go.
Button = Callable[[Visit, Press], SavedGame | TableView | Response | Awaitable[SavedGame]]
# Is given the visit, and the parts of its path by name.
TablePage = Callable[..., TableView | Response]
