"""Any finish can be sent as a challenge. Only taking one up is stored."""

from datetime import datetime

from sqlmodel import Field, Index

from app.platform.database.rows import BaseRow


class TakerRow(BaseRow, table=True):
    """A challenge, and one player who took it up."""

    __tablename__ = "duels"
    __table_args__ = (
        Index("ix_duels_sent", "sender_id", "touched_at"),
        Index("ix_duels_taken", "taker_id", "touched_at"),
    )

    finish_id: str = Field(foreign_key="finishes.id", ondelete="CASCADE", primary_key=True)
    taker_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    sender_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    touched_at: datetime  # When it was taken up, or last answered.
    # The number of the new deal with which each has answered the other.
    senders_answer: str | None = None
    takers_answer: str | None = None
