"""Deletes a player: from sight in one short transaction, and then from the disk in many."""

from datetime import datetime

from sqlmodel import delete, update

from app.store import batches, moderation, players
from app.store.belongings import all_belongings, player_columns
from app.store.database import Records
from app.store.players import Player
from app.store.rows.players import DeviceRow, PlayerRow, TransferRow


def begin(records: Records, player: Player, now: datetime) -> None:
    """From here on no cookie, link, board or replay leads to them. `chores.finish` does the rest."""
    for belonging in all_belongings():
        if belonging.before_erase:
            belonging.before_erase(records, player)
    moderation.set_hidden(records, player, True)
    records.exec(update(PlayerRow).filter_by(id=player.id).values(left_at=now))
    for way_in in (DeviceRow, TransferRow):
        records.exec(delete(way_in).filter_by(player_id=player.id))


def step(records: Records, player: Player) -> bool:
    for column in player_columns():
        # Rows that outlive the player are left to the database, which clears the column.
        goes_too = any(key.ondelete == "CASCADE" for key in column.foreign_keys)
        if goes_too and batches.has_any(records, column, player.id):
            some = delete(column.table).where(batches.some_rows(column, player.id))
            if records.core.execute(some).rowcount == batches.ROWS_AT_A_TIME:
                return False
    players.erase(records, player)
    return True
