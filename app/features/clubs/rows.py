"""Clubs and their members."""

from datetime import datetime

from sqlmodel import Field, Index

from app.platform.database.rows import BaseRow


class ClubRow(BaseRow, table=True):
    __tablename__ = "clubs"

    id: str = Field(primary_key=True)
    name: str
    invite: str = Field(index=True, unique=True)  # Not hashed, since members are shown it again.
    created_at: datetime
    most_aid: int = Field(default=1, sa_column_kwargs={"server_default": "1"})  # The view that it opens on.
    old_invites: str = Field(default="", sa_column_kwargs={"server_default": ""})  # None works now.


class MemberRow(BaseRow, table=True):
    __tablename__ = "members"
    __table_args__ = (Index("ix_members_theirs", "player_id", "joined_at", "club_id"),)

    club_id: str = Field(foreign_key="clubs.id", ondelete="CASCADE", primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    seat: int  # Rises in the order of joining. Whoever has the lowest is the founder.
    joined_at: datetime


class EntrantRow(BaseRow, table=True):
    """An id that a member had before or after a merge, and since when its scores count in the club."""

    __tablename__ = "entrants"
    __table_args__ = (Index("ix_entrants_theirs", "player_id", "club_id"),)

    club_id: str = Field(foreign_key="clubs.id", ondelete="CASCADE", primary_key=True)
    entrant: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    since: datetime
