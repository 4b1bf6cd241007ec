"""Players, and the secrets by which a browser proves to be one."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class PlayerRow(SQLModel, table=True):
    __tablename__ = "players"

    id: str = Field(primary_key=True)
    name: str
    hidden: bool
    created_at: datetime


class DeviceRow(SQLModel, table=True):
    """A browser's cookie. A player has several after a transfer."""

    __tablename__ = "devices"

    token_hash: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", index=True)


class TransferRow(SQLModel, table=True):
    __tablename__ = "transfers"

    token_hash: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", index=True)
    expires_at: datetime
