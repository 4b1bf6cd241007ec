"""A game as it was reviewed, before its player went back and played on."""

from sqlmodel import select

from app.engine.game import Game
from app.features.coach.rows import KeptReviewRow
from app.platform.database.connection import Records
from app.play.rows import GameRow
from app.play.saved_game import SavedGame


def keep_review(records: Records, game_id: str, reviewed: Game) -> None:
    """Stores nothing if the game's player has been deleted meanwhile."""
    if records.exec(select(GameRow.id).filter_by(id=game_id).with_for_update(key_share=True)).first():
        moves, past = " ".join(reviewed.moves), reviewed.past_strategies_text
        row = KeptReviewRow(game_id=game_id, moves=moves, strategy=reviewed.strategy, past_strategies=past)
        records.merge(row)


def kept_review(records: Records, game: SavedGame) -> Game | None:
    if (row := records.get(KeptReviewRow, game.id)) is None:
        return None
    kept = Game(game.deal, tuple(row.moves.split()), strategy=row.strategy)
    return kept.with_past_strategies(row.past_strategies)
