"""Players, games and boards."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_players()
    _create_games()
    _create_finishes()
    _create_boards()


def _create_players() -> None:
    op.create_table(
        "players",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("hidden", sa.Boolean, nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("token_hash", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False, index=True),
    )
    op.create_table(
        "transfers",
        sa.Column("token_hash", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False, index=True),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "helps",
        sa.Column("player_id", sa.String, _belongs_to("players"), primary_key=True),
        sa.Column("family", sa.String, primary_key=True),
        sa.Column("cards", sa.String, primary_key=True),
    )


def _create_games() -> None:
    op.create_table(
        "games",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False),
        sa.Column("rules", sa.String, nullable=False),
        sa.Column("deal", sa.String),
        sa.Column("cards", sa.String, nullable=False),
        sa.Column("moves", sa.String, nullable=False),
        sa.Column("undone", sa.String, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("aid", sa.Integer, nullable=False),
        sa.Column("plan", sa.String, nullable=False),
        sa.Column("superseded", sa.Boolean, nullable=False),
        sa.Column("finish_id", sa.String),
        sa.Column("best_score", sa.Integer),
        sa.Column("begun_at", sa.DateTime(timezone=True)),
        sa.Column("touched_at", sa.DateTime(timezone=True), nullable=False),
        sa.Index("ix_games_same_cards", "player_id", "cards", "rules"),
        sa.Index(
            "ix_games_unfinished", "player_id", "superseded", "finish_id", "touched_at", "rules", "deal"
        ),
        sa.Index("ix_games_recent", "player_id", "begun_at"),
        sa.Index("ix_games_history", "player_id", "rules", "begun_at", "deal", "best_score"),
    )


def _create_finishes() -> None:
    op.create_table(
        "finishes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("game_id", sa.String, _belongs_to("games"), nullable=False, index=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False),
        sa.Column("rules", sa.String, nullable=False),
        sa.Column("deal", sa.String),
        sa.Column("cards", sa.String, nullable=False),
        sa.Column("card_count", sa.Integer, nullable=False),
        sa.Column("moves", sa.String, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("aid", sa.Integer, nullable=False),
        sa.Column("begun_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Index("ix_finishes_wins", "player_id", "deal", "rules", "score", "aid", "card_count"),
    )


def _create_boards() -> None:
    op.create_table(
        "dailies",
        sa.Column("rules", sa.String, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("deal", sa.String, nullable=False),
        sa.Index("ix_dailies_deal", "rules", "deal"),
    )
    board = "period", "since", "rules", "deal", "most_aid"
    op.create_table(
        "standings",
        sa.Column("player_id", sa.String, _belongs_to("players"), primary_key=True),
        sa.Column("period", sa.String, primary_key=True),
        sa.Column("rules", sa.String, primary_key=True),
        sa.Column("since", sa.Date, primary_key=True),
        sa.Column("deal", sa.String, primary_key=True),
        sa.Column("most_aid", sa.Integer, primary_key=True),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("aid", sa.Integer, nullable=False),
        sa.Column("milliseconds", sa.BigInteger, nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("finish_id", sa.String, nullable=False),
        sa.Index("ix_standings_ranking", *board, "score", "aid", "milliseconds", "finished_at", "finish_id"),
        sqlite_with_rowid=False,
    )


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
