"""Finishes of daily deals, and the weekly league that is made of them."""

from datetime import date, datetime

from sqlmodel import Field, Index, SQLModel


class DailyFinishRow(SQLModel, table=True):
    """A finish of a day's deal, with what was decided of it then, by its player's clock."""

    __tablename__ = "daily_finishes"
    __table_args__ = (
        Index("ix_daily_finishes_field", "rules", "day", "is_public", "score"),
        Index("ix_daily_finishes_first", "player_id", "is_first", "rules", "day"),
        {"sqlite_with_rowid": False},
    )

    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    rules: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    finish_id: str = Field(foreign_key="finishes.id", ondelete="CASCADE", primary_key=True, index=True)
    monday: date
    score: int
    aid: int
    finished_at: datetime
    is_programs: bool
    is_first: bool
    in_time: bool
    on_board: bool  # As `in_time`, except that a finish of format 0001 had to be begun on its date in UTC.
    is_public: bool  # It is in the day's field, unless its player is hidden.


class LeagueDayRow(SQLModel, table=True):
    """A daily finish that counts in the league. As a copy, it can stay as it is once its week is final."""

    __tablename__ = "league_days"
    __table_args__ = ({"sqlite_with_rowid": False},)

    entrant: str = Field(primary_key=True)  # The id that its player had while the week was open.
    rules: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", index=True)
    score: int
    aid: int
    is_programs: bool


class WeekRow(SQLModel, table=True):
    """A player's total in the public league: an index of `league_days`, from which it can be rebuilt."""

    __tablename__ = "weeks"
    __table_args__ = (
        Index("ix_weeks_ranking", "rules", "monday", "total", "player_id"),
        {"sqlite_with_rowid": False},
    )

    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    rules: str = Field(primary_key=True)
    monday: date = Field(primary_key=True)
    total: int
    entrant: str | None = None  # Whose days it adds up, if a merge has brought it from another player.
