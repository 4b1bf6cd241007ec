"""A game knows its last press and its pauses, and a player their options."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("games", sa.Column("last_press", sa.String, nullable=False, server_default=""))
    op.add_column("games", sa.Column("paused_at", sa.DateTime(timezone=True)))
    for table in ("games", "finishes"):
        op.add_column(
            table, sa.Column("paused_milliseconds", sa.BigInteger, nullable=False, server_default="0")
        )
    op.create_table(
        "options",
        sa.Column("player_id", sa.String, nullable=False),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("is_on", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("player_id", "name", name="pk_options"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_options_player_id", ondelete="CASCADE"
        ),
    )
