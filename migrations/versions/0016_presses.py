"""A player's row remembers their presses. That replaces a column in `games` and one in `racers`."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.add_column("players", sa.Column("first_press", sa.String))
    op.add_column("players", sa.Column("presses", sa.String, nullable=False, server_default=""))
    op.create_index("ix_players_first_press", "players", ["first_press"], unique=True)
    op.drop_column("games", "last_press")
    op.drop_column("racers", "press")
