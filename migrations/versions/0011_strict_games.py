"""A strict game has a deadline, and is sealed until it is over."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.add_column("games", sa.Column("deadline", sa.DateTime(timezone=True)))
    op.add_column("games", sa.Column("ended_at", sa.DateTime(timezone=True)))
    op.add_column("games", sa.Column("is_sealed", sa.Boolean, nullable=False, server_default=sa.false()))
    sealed = sa.column("is_sealed") == sa.true()
    indexes = {
        "ix_games_sealed": ["player_id", "rules", "purpose", "deadline"],
        "ix_games_sealed_deal": ["deal"],
    }
    for name, columns in indexes.items():
        op.create_index(name, "games", columns, sqlite_where=sealed, postgresql_where=sealed)
