"""Recovery links, and players who are part of the way through a deletion or a merge."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("players", sa.Column("left_at", sa.DateTime(timezone=True)))
    op.add_column("players", sa.Column("merging_with", sa.String))
    op.create_index("ix_players_left_at", "players", ["left_at"])
    with op.batch_alter_table("transfers") as transfers:
        transfers.alter_column("expires_at", nullable=True)
        transfers.add_column(sa.Column("salt", sa.String))
        transfers.add_column(sa.Column("used_by", sa.String))
