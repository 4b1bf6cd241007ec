"""What the coach found in players' games, kept since it takes playouts to find."""

from datetime import datetime

from sqlmodel import Field, Index

from app.platform.database.rows import BaseRow


class MistakeRow(BaseRow, table=True):
    __tablename__ = "mistakes"
    __table_args__ = (
        Index("ix_mistakes_due", "player_id", "due_at"),
        Index("ix_mistakes_next", "player_id", "solved_since_missed", "due_at"),
    )

    id: str = Field(primary_key=True)
    finish_id: str = Field(foreign_key="finishes.id", ondelete="CASCADE", index=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    move: int  # Its number, from 1.
    sweeper: str | None  # None leaves the choice to the coach, as the review did.
    habit: str | None  # The idea of the course that it broke.
    cost: float  # In piles or cards. Rows from before release 1.3.0 have the fall in chance instead.
    due_at: datetime | None  # For practice. None once it has been learnt.
    solved_since_missed: int | None  # None if it was never missed.
