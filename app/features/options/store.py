"""A player's options. Only the pages know what they mean, so a family may bring its own."""

from typing import Any

from sqlalchemy import Column
from sqlmodel import select

from app.engine.errors import Unreadable
from app.engine.sentence import Sentence
from app.features.options.rows import OptionRow
from app.platform.database.connection import Records
from app.play.players import handover
from app.play.players.handover import Merge
from app.play.players.store import Player

MOST_OPTIONS = 32


def of(records: Records, player: Player) -> dict[str, bool]:
    return dict(records.exec(select(OptionRow.name, OptionRow.is_on).filter_by(player_id=player.id)).all())


def change(records: Records, player: Player, changes: dict[str, bool]) -> dict[str, bool]:
    """Stores the changes, and returns all of the player's options."""
    known = of(records, player)
    options = known | changes
    if len(options) > max(MOST_OPTIONS, len(known)):
        raise Unreadable(Sentence("A player has at most %(most)s options.", most=MOST_OPTIONS))
    for name, is_on in changes.items():
        records.merge(OptionRow(player_id=player.id, name=name, is_on=is_on))
    return options


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    """The target keeps their own, and gains as many others as a player may have."""
    own = set(records.exec(select(OptionRow.name).where(column == merge.target).limit(MOST_OPTIONS)))
    others = [row for row in handover.take_some(records, column, merge) if row.name not in own]
    for row in others[: MOST_OPTIONS - len(own)]:
        records.insert(OptionRow(player_id=merge.target, name=row.name, is_on=row.is_on))
