"""Players, and the secrets by which a browser proves to be one."""

from datetime import datetime

from sqlmodel import Field, col, false, true

from app.platform.database.rows import BaseRow, partial_index


class PlayerRow(BaseRow, table=True):
    __tablename__ = "players"

    id: str = Field(primary_key=True)
    name: str
    hidden: bool
    created_at: datetime
    # Set while their rows are being removed, or handed to the player they are merging with.
    left_at: datetime | None = Field(default=None, index=True)
    merging_with: str | None = None  # Set on both, until the merge is over.
    # The marks of the press that made the player, and of their latest presses.
    first_press: str | None = Field(default=None, index=True, unique=True)
    presses: str = Field(default="", sa_column_kwargs={"server_default": ""})
    has_own_name: bool = Field(default=False, sa_column_kwargs={"server_default": false()})  # Not made up.
    language: str | None = None  # The tag of the one that they chose.


# Lets a count leave out the few who are hidden without looking up everyone else.
# It holds those few alone, or SQLite would begin a search for the leaders with all who are not.
partial_index("ix_players_hidden", col(PlayerRow.hidden) == true(), PlayerRow.id)


class DeviceRow(BaseRow, table=True):
    """A browser's cookie. A player has several after a transfer."""

    __tablename__ = "devices"

    token_hash: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", index=True)
