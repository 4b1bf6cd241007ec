"""What the core runs for the features, which it does not know. `app.site.hooks` fills in the lists."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import TYPE_CHECKING

from app.engine.game import Deal
from app.engine.purpose import Purpose
from app.platform.database.connection import Records
from app.play.finishes import Finish
from app.play.players.store import Player

if TYPE_CHECKING:
    from app.play.running_site import Site
    from app.play.store import SavedGame
    from app.play.visit import Visit


@dataclass(frozen=True)
class Hooks:
    """Each list is run in its order."""

    # Before a new game's transaction, so these may search.
    before_begin: Sequence[Callable[["Visit", Deal], None]]
    # Inside a new game's transaction. Each is given the purpose so far, and returns it or another.
    on_begin: Sequence[Callable[[Records, Player, Deal, Purpose, datetime], Purpose]]
    # The purpose that a numbered deal has however it was reached, if any. These only read.
    purpose_of_deal: Sequence[Callable[[Records, Deal], Purpose | None]]
    # Inside the transaction of a game's last move, with the time zone by which the game is judged.
    on_finish: Sequence[Callable[[Records, Finish, tzinfo], None]]
    # Inside the transaction that ends a strict game: by its last move, by giving up, or by its deadline.
    # The game has been saved, with its `ended_at`, and is still sealed.
    on_strict_end: Sequence[Callable[[Records, Player, "SavedGame"], None]]
    # On each of the caretaker's rounds. The second argument says when to stop early.
    chores: Sequence[Callable[["Site", Callable[[], bool]], None]]
