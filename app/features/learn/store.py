"""The lessons that a player has passed. Once passed, a lesson stays so."""

from sqlmodel import select

from app.features.learn.rows import PassedLessonRow
from app.platform.database.connection import Records, upsert
from app.play.players.store import Player


def passed(records: Records, player: Player) -> set[str]:
    return set(records.exec(select(PassedLessonRow.name).filter_by(player_id=player.id)))


def tick(records: Records, player: Player, name: str) -> None:
    row = upsert(records.dialect, PassedLessonRow).values(player_id=player.id, name=name)
    records.exec(row.on_conflict_do_nothing())
