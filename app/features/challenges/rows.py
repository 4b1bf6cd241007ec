"""Who played from whose link. Their games are ordinary ones, found by the cards."""

from datetime import datetime

from sqlmodel import Field, Index

from app.platform.database.rows import BaseRow


class TakerRow(BaseRow, table=True):
    """A link, and one player who took it up. Until someone does, the sender is stored as the taker."""

    __tablename__ = "takers"
    __table_args__ = (
        Index("ix_takers_sent", "sender_id", "taken_at"),
        Index("ix_takers_taken", "taker_id", "taken_at"),
        Index("ix_takers_sent_cards", "sender_id", "cards", "taken_at"),
        Index("ix_takers_taken_cards", "taker_id", "cards", "sender_id"),
    )

    # The id of the shared game. Before release 1.3.0 it was that of a finish, which stays the one to beat.
    link_id: str = Field(primary_key=True)
    taker_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    sender_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    game_id: str = Field(foreign_key="games.id", ondelete="CASCADE", index=True)
    rules: str
    cards: str
    taken_at: datetime
    # The number of the new deal with which each has answered the other.
    senders_answer: str | None = None
    takers_answer: str | None = None


class LookRow(BaseRow, table=True):
    """When a player last saw their friends' results. Later ones are news."""

    __tablename__ = "looks"

    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    looked_at: datetime
