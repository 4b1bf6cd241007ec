"""Clubs and their members."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class ClubRow(SQLModel, table=True):
    __tablename__ = "clubs"

    id: str = Field(primary_key=True)
    name: str
    invite: str = Field(index=True, unique=True)  # Not hashed, since members are shown it again.
    created_at: datetime


class MemberRow(SQLModel, table=True):
    __tablename__ = "members"

    club_id: str = Field(foreign_key="clubs.id", ondelete="CASCADE", primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True, index=True)
    seat: int  # Rises in the order of joining. Whoever has the lowest is the founder.
    joined_at: datetime
