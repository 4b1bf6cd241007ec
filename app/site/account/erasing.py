"""Deletes a player. One flag hides them at once, and many short transactions then remove their rows."""

from datetime import datetime

from sqlmodel import delete, update

from app.platform.database import batches, traces
from app.platform.database.connection import Records
from app.play.players import shared
from app.play.players import store as players
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.site.account.belongings import HOLDINGS


def begin(records: Records, player: Player, now: datetime) -> None:
    """Puts the player out of reach of every cookie, link and page. `chores.finish` removes their rows."""
    shared.hold(records)
    records.exec(update(PlayerRow).filter_by(id=player.id).values(hidden=True, left_at=now))


def step(records: Records, player: Player) -> bool:
    """Deletes at most a batch of each table, and says whether the player is gone."""
    shared.hold(records)
    for belonging, column in HOLDINGS:
        # Rows that outlive the player are left to the database, which clears the column.
        goes_too = any(key.ondelete == "CASCADE" for key in column.foreign_keys)
        if goes_too and batches.has_any(records, column, player.id):
            some = delete(column.table).where(batches.some_rows(column, player.id))
            keys = records.exec(some.returning(*column.table.primary_key)).all()
            if belonging.after_erasing:
                belonging.after_erasing(records, keys)
            if len(keys) == batches.ROWS_AT_A_TIME:
                return False
    with traces.rewriting_pages_around(records, player.id):
        players.erase(records, player)
    return True
