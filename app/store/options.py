"""A player's options. Only the pages know what they mean, so a family may bring its own."""

from sqlmodel import select

from app.rules.errors import Unreadable
from app.store.database import Records, upsert
from app.store.players import Player
from app.store.rows.options import OptionRow

MOST_OPTIONS = 32


def of(records: Records, player: Player) -> dict[str, bool]:
    return dict(records.exec(select(OptionRow.name, OptionRow.is_on).filter_by(player_id=player.id)).all())


def change(records: Records, player: Player, changes: dict[str, bool]) -> dict[str, bool]:
    """Gives all of the player's options."""
    options = of(records, player) | changes
    if len(options) > MOST_OPTIONS:
        raise Unreadable(f"A player has at most {MOST_OPTIONS} options.")
    for name, is_on in changes.items():
        row = upsert(records.dialect, OptionRow).values(player_id=player.id, name=name, is_on=is_on)
        records.exec(row.on_conflict_do_update(index_elements=["player_id", "name"], set_={"is_on": is_on}))
    return options
