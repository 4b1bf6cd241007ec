"""A game as it was reviewed, before its player went back and played on."""

from sqlmodel import select

from app.engine.game import Game
from app.features.coach.rows import KeptReviewRow
from app.platform.database.connection import Records, upsert
from app.play.rows import GameRow
from app.play.saved_game import SavedGame


def keep_review(records: Records, game_id: str, reviewed: Game) -> None:
    """Stores nothing if the game's player has been deleted meanwhile."""
    if not records.exec(select(GameRow.id).filter_by(id=game_id).with_for_update(key_share=True)).first():
        return
    row = {
        "game_id": game_id,
        "moves": " ".join(reviewed.moves),
        "strategy": reviewed.strategy,
        "past_strategies": reviewed.past_strategies_text,
    }
    records.exec(
        upsert(records.dialect, KeptReviewRow)
        .values(row)
        .on_conflict_do_update(index_elements=["game_id"], set_=row)
    )


def kept_review(records: Records, game: SavedGame) -> Game | None:
    if (row := records.get(KeptReviewRow, game.id)) is None:
        return None
    return Game(game.deal, tuple(row.moves.split()), strategy=row.strategy).with_past_strategies(
        row.past_strategies
    )
