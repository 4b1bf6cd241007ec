"""A lobby knows who is there, who was removed, and how long it has waited for its host to start."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.add_column("races", sa.Column("gathered_at", sa.DateTime(timezone=True)))
    op.add_column("racers", sa.Column("seen_at", sa.DateTime(timezone=True)))
    op.add_column("racers", sa.Column("is_removed", sa.Boolean(), nullable=False, server_default=sa.false()))
    op.execute(
        "UPDATE racers SET seen_at = (SELECT coalesce(starts_at, host_seen_at) FROM races WHERE id = race_id)"
    )
    op.drop_index("ix_racers_player_id", "racers")
    op.create_index("ix_racers_theirs", "racers", ["player_id", "seen_at"])
