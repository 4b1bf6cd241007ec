"""The lessons that a player has passed. Once passed, a lesson stays so."""

from sqlmodel import select

from app.features.learn.rows import PassedLessonRow
from app.platform.database.connection import Records
from app.play.players.store import Player


def passed(records: Records, player: Player) -> set[str]:
    return set(records.exec(select(PassedLessonRow.name).filter_by(player_id=player.id)))


def tick(records: Records, player: Player, name: str) -> None:
    records.merge(PassedLessonRow(player_id=player.id, name=name))
