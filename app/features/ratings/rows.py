"""Rated games that are over, and where they have brought each player."""

from datetime import datetime

from sqlmodel import Field, Index, col, select
from sqlmodel.sql.expression import SelectOfScalar

from app.features.ratings.formula import Form
from app.platform.database.rows import BaseRow, partial_index

KIND = "rated"  # The purpose of a rated game. Its subject is its history.


class RatedGameRow(BaseRow, table=True):
    """Written as its game ends, and filled in when the game is counted."""

    __tablename__ = "rated_games"
    __table_args__ = (Index("ix_rated_games_in_order", "player_id", "rules", "history", "games"),)

    game_id: str = Field(primary_key=True, foreign_key="games.id", ondelete="CASCADE")
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    rules: str
    ended_at: datetime
    score: int
    is_too_fast: bool
    crowd_version: int | None = None
    crowd_scores: str | None = None
    par: int | None = None
    beat: float | None = None
    # The rating before it, and the player's Form after it.
    rating_before: int | None = None
    games: int | None = None
    average: float | None = None
    history: str = Field(sa_column_kwargs={"server_default": ""})


IN_ORDER = col(RatedGameRow.ended_at), col(RatedGameRow.game_id)
IS_UNCOUNTED = col(RatedGameRow.games).is_(None)
# `games` is always null here. Without it SQLite rates both indexes alike, and may walk every counted game.
UNCOUNTED_IN_ORDER = col(RatedGameRow.player_id), col(RatedGameRow.rules), col(RatedGameRow.games), *IN_ORDER
partial_index("ix_rated_games_uncounted", IS_UNCOUNTED, *UNCOUNTED_IN_ORDER)


class RatingRow(BaseRow, table=True):
    """Where a player's rated games have brought them."""

    __tablename__ = "ratings"
    __table_args__ = (Index("ix_ratings_best", "rules", "average"),)

    player_id: str = Field(primary_key=True, foreign_key="players.id", ondelete="CASCADE")
    rules: str = Field(primary_key=True)
    games: int
    average: float
    played_at: datetime
    is_too_fast: bool  # One of their latest games was too fast for a person.
    # Names the run of games that count in it. After a merge the player also has games of another history.
    history: str = Field(sa_column_kwargs={"server_default": ""})

    @property
    def form(self) -> Form:
        return Form(self.games, self.average)


def latest_games(rating: RatingRow, count: int) -> SelectOfScalar[RatedGameRow]:
    """Those that have been counted in the rating, the latest first."""
    theirs = select(RatedGameRow).filter_by(**rating.model_dump(include={"player_id", "rules", "history"}))
    return theirs.where(~IS_UNCOUNTED).order_by(col(RatedGameRow.games).desc()).limit(count)


class UptimeRow(BaseRow, table=True):
    """A stretch of time for which the site was up."""

    __tablename__ = "uptimes"

    since: datetime = Field(primary_key=True)
    until: datetime = Field(index=True)
