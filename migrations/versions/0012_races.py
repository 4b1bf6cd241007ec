"""Races and their racers."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "races",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("rules", sa.String, nullable=False),
        sa.Column("club_id", sa.String),
        sa.Column("previous_id", sa.String, index=True, unique=True),
        sa.Column("host_seen_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("starts_at", sa.DateTime(timezone=True)),
        sa.Index("ix_races_waiting", "starts_at", "host_seen_at"),
        sa.Index("ix_races_open_in_club", "club_id", "starts_at", "host_seen_at"),
    )
    op.create_table(
        "racers",
        sa.Column("race_id", sa.String, _belongs_to("races"), primary_key=True),
        sa.Column("seat", sa.Integer, primary_key=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False, index=True),
        sa.Column("game_id", sa.String, _belongs_to("games"), index=True),
        sa.Column("press", sa.String, nullable=False),
    )


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
