"""Hooks, by which features work inside a game's transactions without `app.play` importing them.

`feature.adopt` fills the lists as the site starts.
"""

from collections.abc import Callable
from datetime import datetime, tzinfo

from app.engine.game import Deal
from app.engine.purpose import Purpose
from app.platform.database.connection import Records
from app.play.finishes import Finish
from app.play.players.store import Player
from app.play.saved_game import SavedGame

# Runs as a game begins. It is given the purpose so far, and returns that or another.
OnBegin = Callable[[Records, Player, Deal, Purpose, datetime], Purpose]
# Gives the purpose that a numbered deal has however it was reached, if any. It only reads.
PurposeOfDeal = Callable[[Records, Deal], Purpose | None]
# Runs with a game's last move. It is given the time zone by which the game is judged.
OnFinish = Callable[[Records, Finish, tzinfo], None]
# Runs as a strict game ends, in whatever way. The game has been saved, and is still sealed.
OnStrictEnd = Callable[[Records, Player, SavedGame], None]

ON_BEGIN: list[OnBegin] = []
PURPOSE_OF_DEAL: list[PurposeOfDeal] = []
ON_FINISH: list[OnFinish] = []
ON_STRICT_END: list[OnStrictEnd] = []
