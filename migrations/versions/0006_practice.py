"""Studies of finished games, mistakes to practise, and kept reviews."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "studies",
        sa.Column("finish_id", sa.String, _belongs_to("finishes"), primary_key=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False),
        sa.Column("rules", sa.String, nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("sound_moves", sa.Integer, nullable=False),
        sa.Index("ix_studies_latest", "player_id", "rules", "finished_at"),
    )
    op.create_table(
        "mistakes",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("finish_id", sa.String, _belongs_to("finishes"), nullable=False, index=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False),
        sa.Column("move", sa.Integer, nullable=False),
        sa.Column("sweeper", sa.String),
        sa.Column("habit", sa.String),
        sa.Column("cost", sa.Float, nullable=False),
        sa.Column("due_at", sa.DateTime(timezone=True)),
        sa.Column("solved_since_missed", sa.Integer),
        sa.Index("ix_mistakes_due", "player_id", "due_at"),
    )
    op.create_table(
        "kept_reviews",
        sa.Column("game_id", sa.String, _belongs_to("games"), primary_key=True),
        sa.Column("moves", sa.String, nullable=False),
    )


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
