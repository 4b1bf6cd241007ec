"""Rated games, and ratings."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    is_uncounted = sa.column("games").is_(None)
    op.create_table(
        "rated_games",
        sa.Column("game_id", sa.String, _belongs_to("games"), primary_key=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False),
        sa.Column("rules", sa.String, nullable=False),
        sa.Column("ended_at", _MOMENT, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("is_programs", sa.Boolean, nullable=False),
        sa.Column("crowd_version", sa.Integer),
        sa.Column("crowd_scores", sa.String),
        sa.Column("par", sa.Integer),
        sa.Column("beat", sa.Float),
        sa.Column("rating_before", sa.Integer),
        sa.Column("games", sa.Integer),
        sa.Column("average", sa.Float),
        sa.Index("ix_rated_games_in_order", "player_id", "rules", "ended_at", "game_id"),
        sa.Index(
            "ix_rated_games_uncounted",
            *("player_id", "rules", "games", "ended_at", "game_id"),
            sqlite_where=is_uncounted,
            postgresql_where=is_uncounted,
        ),
    )
    op.create_table(
        "ratings",
        sa.Column("player_id", sa.String, _belongs_to("players"), primary_key=True),
        sa.Column("rules", sa.String, primary_key=True),
        sa.Column("games", sa.Integer, nullable=False),
        sa.Column("average", sa.Float, nullable=False),
        sa.Column("played_at", _MOMENT, nullable=False),
        sa.Column("is_programs", sa.Boolean, nullable=False),
        sa.Index("ix_ratings_best", "rules", "average"),
    )


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
