"""A game keeps its earlier strategies, a finish with hints can be its best, and `studies` is dropped."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("kept_reviews", sa.Column("strategy", sa.String(), nullable=True))
    for table in ("games", "kept_reviews"):
        op.add_column(table, sa.Column("past_strategies", sa.String(), nullable=False, server_default=""))
    op.execute("UPDATE kept_reviews SET strategy = (SELECT strategy FROM games WHERE id = game_id)")
    op.execute(
        "UPDATE games SET best_score = (SELECT min(score) FROM finishes WHERE game_id = games.id)"
        " WHERE id IN (SELECT game_id FROM finishes WHERE aid = 2)"
    )
    op.drop_table("studies")
