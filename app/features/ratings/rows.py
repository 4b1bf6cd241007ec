"""Rated games that are over, and where they have brought each player."""

from datetime import datetime

from sqlmodel import Field, Index, col

from app.platform.database.rows import BaseRow


class RatedGameRow(BaseRow, table=True):
    """Written as its game ends. It is scored against the crowd later, and then counted."""

    __tablename__ = "rated_games"
    __table_args__ = (Index("ix_rated_games_in_order", "player_id", "rules", "ended_at", "game_id"),)

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    rules: str
    ended_at: datetime
    score: int
    is_programs: bool
    # Once it is scored.
    crowd_version: int | None = None
    crowd_scores: str | None = None
    par: int | None = None
    beat: float | None = None
    # Once it is counted: the rating before it, and the player's Form after it.
    rating_before: int | None = None
    games: int | None = None
    average: float | None = None


IS_UNCOUNTED = col(RatedGameRow.games).is_(None)
# `games` is always null here. Without it SQLite rates both indexes alike, and may walk every counted game.
UNCOUNTED_IN_ORDER = col(RatedGameRow.games), col(RatedGameRow.ended_at), col(RatedGameRow.game_id)
Index(
    "ix_rated_games_uncounted",
    *(col(RatedGameRow.player_id), col(RatedGameRow.rules), *UNCOUNTED_IN_ORDER),
    sqlite_where=IS_UNCOUNTED,
    postgresql_where=IS_UNCOUNTED,
)


class RatingRow(BaseRow, table=True):
    """A copy of where a player's last counted game left them, so that the list is a walk of an index."""

    __tablename__ = "ratings"
    __table_args__ = (Index("ix_ratings_best", "rules", "average"),)

    player_id: str = Field(primary_key=True, foreign_key="players.id", ondelete="CASCADE")
    rules: str = Field(primary_key=True)
    games: int
    average: float
    played_at: datetime
    is_programs: bool  # One of their latest games was made at a program's pace.
