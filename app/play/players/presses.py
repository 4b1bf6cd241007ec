"""Makes a press act once, however often it is sent.

The page gives each press a random secret, and repeats it in a retry. The transaction that acts on a press
stores its *mark*, a short hash of the secret, with the player. A later one that finds it there is refused.
"""

import re
from collections.abc import Iterable

from sqlmodel import bindparam, update

from app.engine.errors import Refusal, Unreadable
from app.engine.sentence import Sentence
from app.platform.database.connection import Records
from app.play.players.rows import PlayerRow
from app.play.players.store import Player, mark_of

_MOST_KEPT = 8
_SECRET = re.compile("([0-9a-f]{32})?")
_REMEMBER = update(PlayerRow).filter_by(id=bindparam("player"))


class Repeated(Refusal):
    def __init__(self) -> None:
        super().__init__(Sentence("That has been done already."))


def read(secret: str) -> str:
    """The mark of a press. Its secret must be long, since whoever repeats a first press gets a cookie."""
    if not _SECRET.fullmatch(secret):
        raise Unreadable(Sentence("The form’s “press” cannot be read."))
    return mark_of(secret)


def require_new(player: Player, mark: str) -> None:
    if mark and mark in player.presses:
        raise Repeated


def remember(records: Records, pressed: Iterable[tuple[Player, str]]) -> None:
    changes = [
        {"player": player.id, "presses": " ".join([mark, *player.presses.split()][:_MOST_KEPT])}
        for player, mark in pressed
        if mark
    ]
    if changes:
        records.core.execute(_REMEMBER, changes)
