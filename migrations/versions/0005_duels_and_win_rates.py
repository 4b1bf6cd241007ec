"""Who took up each challenge, and an index for win rates by aid."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "duels",
        sa.Column("finish_id", sa.String, _refers_to("finishes", "finish_id"), nullable=False),
        sa.Column("taker_id", sa.String, _refers_to("players", "taker_id"), nullable=False),
        sa.Column("sender_id", sa.String, _refers_to("players", "sender_id"), nullable=False),
        sa.Column("touched_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("senders_answer", sa.String),
        sa.Column("takers_answer", sa.String),
        sa.PrimaryKeyConstraint("finish_id", "taker_id", name="pk_duels"),
    )
    op.create_index("ix_duels_sent", "duels", ["sender_id", "touched_at"])
    op.create_index("ix_duels_taken", "duels", ["taker_id", "touched_at"])
    by_aid = ["player_id", "rules", "aid", "game_id", "score", "deal"]
    op.create_index("ix_finishes_by_aid", "finishes", by_aid)


def _refers_to(table: str, column: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", name=f"fk_duels_{column}", ondelete="CASCADE")
