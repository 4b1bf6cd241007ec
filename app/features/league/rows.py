"""The days that count in the league, and their weekly totals."""

from datetime import date

from sqlmodel import Field, Index

from app.platform.database.rows import BaseRow


class LeagueDayRow(BaseRow, table=True):
    """A daily finish that counts in the league. As a copy, it can stay as it is once its week is final."""

    __tablename__ = "league_days"
    __table_args__ = ({"sqlite_with_rowid": False},)

    entrant: str = Field(primary_key=True)  # The id that its player had while the week was open.
    rules: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", index=True)
    score: int
    aid: int
    is_too_fast: bool


class WeekRow(BaseRow, table=True):
    """A player's total in the public league: an index of `league_days`, from which it can be rebuilt."""

    __tablename__ = "weeks"
    __table_args__ = (
        Index("ix_weeks_ranking", "rules", "monday", "most_aid", "total", "player_id"),
        {"sqlite_with_rowid": False},
    )

    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    rules: str = Field(primary_key=True)
    monday: date = Field(primary_key=True)
    most_aid: int = Field(primary_key=True)  # Each view of the league has its own totals.
    total: int
    entrant: str | None = None  # After a merge, the id of the former player whose days it adds up.
