"""Who stands where on each board."""

from datetime import date, datetime

from sqlmodel import BigInteger, Field, Index

from app.platform.database.rows import BaseRow

BOARD_COLUMNS = ("period", "since", "rules", "deal", "most_aid")
RANKING_COLUMNS = ("score", "aid", "milliseconds", "finished_at", "finish_id")


class StandingRow(BaseRow, table=True):
    """A player's best finish on one board: an index of `finishes`, from which it can be rebuilt."""

    __tablename__ = "standings"
    __table_args__ = (
        Index("ix_standings_ranking", *BOARD_COLUMNS, *RANKING_COLUMNS),
        {"sqlite_with_rowid": False},
    )

    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    period: str = Field(primary_key=True)
    rules: str = Field(primary_key=True)
    since: date = Field(primary_key=True)
    deal: str = Field(primary_key=True)  # Empty on a board of all deals.
    most_aid: int = Field(primary_key=True)
    score: int
    aid: int
    milliseconds: int = Field(sa_type=BigInteger)
    finished_at: datetime
    finish_id: str
