"""The daily deals, and their finishes."""

from datetime import date, datetime

from sqlmodel import Field, Index

from app.platform.database.rows import BaseRow


class DailyFinishRow(BaseRow, table=True):
    """A finish of a daily deal, and whether it counts. That is decided once, by its player's clock."""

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
    score: int
    aid: int
    finished_at: datetime
    is_too_fast: bool
    is_first: bool
    in_time: bool
    is_public: bool  # It is in the day's results, unless its player is hidden.
    utc_offset: int | None = None  # In minutes, of the clock by which it was judged.


class DailyRow(BaseRow, table=True):
    """A daily deal, kept once it has been worked out."""

    __tablename__ = "dailies"
    __table_args__ = (Index("ix_dailies_deal", "rules", "deal"),)

    rules: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    deal: str
