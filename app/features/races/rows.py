"""Races and their racers."""

from datetime import datetime

from sqlmodel import Field, Index, false

from app.platform.database.rows import BaseRow


class RaceRow(BaseRow, table=True):
    __tablename__ = "races"
    __table_args__ = (
        Index("ix_races_waiting", "starts_at", "host_seen_at"),
        Index("ix_races_open_in_club", "club_id", "starts_at", "host_seen_at"),
    )

    id: str = Field(primary_key=True)
    rules: str
    club_id: str | None  # No foreign key, or the end of a club would go through every race that it has had.
    previous_id: str | None = Field(index=True, unique=True)  # The race of which it is the rematch.
    host_seen_at: datetime
    starts_at: datetime | None = None  # The end of its countdown.
    gathered_at: datetime | None = None  # When someone last joined, or took over.


class RacerRow(BaseRow, table=True):
    """A merge can leave one player with two seats in a race, and both results stand."""

    __tablename__ = "racers"
    __table_args__ = (Index("ix_racers_theirs", "player_id", "seen_at"),)

    race_id: str = Field(foreign_key="races.id", ondelete="CASCADE", primary_key=True)
    seat: int = Field(primary_key=True)  # Rises in the order of joining. Whoever has the lowest is the host.
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    game_id: str | None = Field(default=None, foreign_key="games.id", ondelete="CASCADE", index=True)
    seen_at: datetime | None = None  # When they last had the site open in the lobby; afterwards, the start.
    is_removed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})  # By the host.
