"""The schema. Cards and moves are stored as their names with spaces between; deal numbers as text."""

import secrets
from datetime import date, datetime
from enum import IntEnum

from sqlalchemy import BigInteger, Index, Table
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


class Aid(IntEnum):
    """How much help a game had. Less ranks higher."""

    NONE = 0
    UNDO = 1
    SOLVER = 2

    @property
    def label(self) -> str:
        return self.name.lower()


def new_id() -> str:
    return secrets.token_hex(8)


def could_be_id(text: str) -> bool:
    """Keeps text that a database would choke on, such as NUL, out of look-ups."""
    return text.isascii() and text.isalnum()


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


class GameRow(SQLModel, table=True):
    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_same_cards", "player_id", "cards", "rules"),
        Index("ix_games_unfinished", "player_id", "superseded", "finish_id", "touched_at", "rules", "deal"),
        Index("ix_games_recent", "player_id", "begun_at"),
        Index("ix_games_history", "player_id", "rules", "begun_at", "deal", "best_score"),
    )

    id: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    rules: str
    deal: str | None  # None for typed cards.
    cards: str
    moves: str
    undone: str
    revision: int
    aid: int
    plan: str  # The whole game that the last hint had in mind.
    superseded: bool  # A later attempt at this deal exists.
    finish_id: str | None  # Set while the game stands at its end.
    best_score: int | None  # Of its finishes that had no solver.
    begun_at: datetime | None  # The first move.
    touched_at: datetime


class FinishRow(SQLModel, table=True):
    """A frozen copy of a game that reached its end."""

    __tablename__ = "finishes"
    __table_args__ = (Index("ix_finishes_wins", "player_id", "deal", "rules", "score", "aid", "card_count"),)

    id: str = Field(primary_key=True)
    game_id: str = Field(foreign_key="games.id", ondelete="CASCADE", index=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    rules: str
    deal: str | None
    cards: str
    card_count: int
    moves: str
    score: int
    aid: int
    begun_at: datetime
    finished_at: datetime


class HelpRow(SQLModel, table=True):
    """The player has had the solver's help with these cards."""

    __tablename__ = "helps"

    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    family: str = Field(primary_key=True)
    cards: str = Field(primary_key=True)


class DailyRow(SQLModel, table=True):
    """A daily deal, kept once it has been worked out."""

    __tablename__ = "dailies"
    __table_args__ = (Index("ix_dailies_deal", "rules", "deal"),)

    rules: str = Field(primary_key=True)
    day: date = Field(primary_key=True)
    deal: str


BOARD_COLUMNS = ("period", "since", "rules", "deal", "most_aid")
RANKING_COLUMNS = ("score", "aid", "milliseconds", "finished_at", "finish_id")


class StandingRow(SQLModel, table=True):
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


# Queries are Core statements on these, which cost about half as much as the ORM's.
PLAYERS: Table = SQLModel.metadata.tables["players"]
DEVICES: Table = SQLModel.metadata.tables["devices"]
TRANSFERS: Table = SQLModel.metadata.tables["transfers"]
GAMES: Table = SQLModel.metadata.tables["games"]
FINISHES: Table = SQLModel.metadata.tables["finishes"]
HELPS: Table = SQLModel.metadata.tables["helps"]
DAILIES: Table = SQLModel.metadata.tables["dailies"]
STANDINGS: Table = SQLModel.metadata.tables["standings"]
