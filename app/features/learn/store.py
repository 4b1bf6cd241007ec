"""The games that a player has played as lessons."""

from sqlmodel import col, select

from app.platform.database.connection import Records
from app.play.players.store import Player
from app.play.rows import GameRow
from app.play.store import SavedGame

_MOST = 200


def games_of(records: Records, player: Player) -> list[SavedGame]:
    query = select(GameRow).filter_by(player_id=player.id, purpose="lesson").where(GameRow.revision > 0)
    return [
        SavedGame.of(row) for row in records.exec(query.order_by(col(GameRow.touched_at).desc()).limit(_MOST))
    ]
