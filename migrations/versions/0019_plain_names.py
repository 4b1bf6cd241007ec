"""Renames the columns that mark a game as too fast, and drops two that nothing reads."""

from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    for table in ("daily_finishes", "league_days", "rated_games", "ratings"):
        op.alter_column(table, "is_programs", new_column_name="is_too_fast")
    op.drop_column("daily_finishes", "on_board")
    op.drop_column("daily_finishes", "monday")
