"""What an operator may see of players, and do to them."""

import re
from dataclasses import replace
from itertools import islice

from sqlmodel import col, func, select, update

from app.engine.errors import NotFound, Refusal, quoted
from app.platform.database.connection import Records
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.play.rows import FinishRow, GameRow

_PLAYERS = select(PlayerRow).filter_by(left_at=None)


def search(records: Records, text: str, count: int) -> list[tuple[PlayerRow, int]]:
    """Players whose name holds the text, in any case, the newest first. Each has their number of games."""
    everyone = _PLAYERS.order_by(col(PlayerRow.created_at).desc()).execution_options(yield_per=1000)
    with records.exec(everyone) as rows:
        # SQLite folds the case of ASCII letters only.
        found = list(islice((row for row in rows if text.casefold() in row.name.casefold()), count))
    played = select(func.count()).where(col(GameRow.begun_at).is_not(None))
    return [(row, records.exec(played.where(GameRow.player_id == row.id)).one()) for row in found]


def identify(records: Records, text: str) -> Player:
    """Finds and locks a player, by their id, the id or link of one of their finishes, or their whole name."""
    text = text.encode(errors="replace").decode()
    linked = re.split("/replay/|/challenge/", text)[-1]
    replayed = (
        select(FinishRow.player_id).filter_by(id=linked).union(select(GameRow.player_id).filter_by(id=linked))
    )
    for condition in (PlayerRow.id == text, col(PlayerRow.id).in_(replayed), PlayerRow.name == text):
        rows = records.exec(_PLAYERS.where(condition)).all()
        if len(rows) > 1:
            raise Refusal(f"{len(rows)} players are called {quoted(text)}. Give the id of one of them.")
        if rows and (player := players.lock_one(records, rows[0].id)):
            return player
    raise NotFound(f"No player has the id, replay or name {quoted(text)}.")


def set_hidden(records: Records, player: Player, hidden: bool) -> Player:
    """Hides a player from others, or shows them again. They play on, and keep their standings."""
    records.exec(update(PlayerRow).filter_by(id=player.id).values(hidden=hidden))
    return replace(player, hidden=hidden)
