"""Games, their finishes, and the help that players have had with them."""

from datetime import datetime

from sqlmodel import BigInteger, Field, Index, col, false, true

from app.platform.database.rows import BaseRow, partial_index


class GameRow(BaseRow, table=True):
    __tablename__ = "games"
    __table_args__ = (
        Index("ix_games_same_cards", "player_id", "cards", "rules", "superseded", "begun_at"),
        Index(
            "ix_games_unfinished", "player_id", "superseded", "finish_id", "touched_at", "rules", "purpose"
        ),
        Index("ix_games_recent", "player_id", "begun_at"),
        Index("ix_games_history", "player_id", "rules", "begun_at", "purpose", "best_score"),
        Index("ix_games_purpose", "player_id", "purpose", "subject", "best_score"),
    )

    id: str = Field(primary_key=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    rules: str
    deal: str | None  # None for typed cards.
    cards: str  # A sealed game has its id here, so that no search by cards finds it.
    moves: str
    undone: str
    revision: int
    aid: int
    plan: str  # The line, from the first move to the last, that the latest hint was taken from.
    superseded: bool  # The player has started this deal again since.
    finish_id: str | None  # Set while the game stands at its end.
    best_score: int | None  # Of its finishes.
    begun_at: datetime | None  # The first move, or the first sight of a strict game.
    touched_at: datetime
    purpose: str = Field(sa_column_kwargs={"server_default": "free"})
    subject: str = Field(sa_column_kwargs={"server_default": ""})
    paused_at: datetime | None = None
    paused_milliseconds: int = Field(default=0, sa_type=BigInteger, sa_column_kwargs={"server_default": "0"})
    strategy: str | None = None
    deadline: datetime | None = None  # Only a strict game has one.
    ended_at: datetime | None = None  # Of a strict game, however it came to its end.
    is_sealed: bool = Field(default=False, sa_column_kwargs={"server_default": false()})
    utc_offset: int | None = None  # In minutes, of its player's clock at the first move.
    past_strategies: str = Field(default="", sa_column_kwargs={"server_default": ""})


IS_SEALED = col(GameRow.is_sealed) == true()
_OF_A_PLAYER = GameRow.player_id, GameRow.rules, GameRow.purpose, GameRow.deadline
partial_index("ix_games_sealed", IS_SEALED, *_OF_A_PLAYER)
partial_index("ix_games_sealed_deal", IS_SEALED, GameRow.deal)


class FinishRow(BaseRow, table=True):
    """A frozen copy of a game that reached its end."""

    __tablename__ = "finishes"
    __table_args__ = (
        Index("ix_finishes_same_cards", "player_id", "cards", "finished_at", "id"),
        Index("ix_finishes_by_aid", "player_id", "rules", "aid", "game_id", "score", "deal"),
    )

    id: str = Field(primary_key=True)
    game_id: str = Field(foreign_key="games.id", ondelete="CASCADE", index=True)
    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE")
    rules: str
    deal: str | None
    cards: str
    moves: str
    score: int
    aid: int
    begun_at: datetime
    finished_at: datetime
    paused_milliseconds: int = Field(default=0, sa_type=BigInteger, sa_column_kwargs={"server_default": "0"})


class HelpRow(BaseRow, table=True):
    """The player has had the solver's help with these cards."""

    __tablename__ = "helps"

    player_id: str = Field(foreign_key="players.id", ondelete="CASCADE", primary_key=True)
    family: str = Field(primary_key=True)
    cards: str = Field(primary_key=True)
