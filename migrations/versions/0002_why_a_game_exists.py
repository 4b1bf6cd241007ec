"""A game records why it exists."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"

_RUNGS = (6, 7, 8, 10, 12, 14, 16, 18, 21, 24)
_LESSON = "6H 7D TC KC KH 5H 7S 9S 3H 9C 9H 8H 9D"


def upgrade() -> None:
    op.add_column("games", sa.Column("purpose", sa.String, nullable=False, server_default="free"))
    op.add_column("games", sa.Column("subject", sa.String, nullable=False, server_default=""))
    _tell_purposes()

    op.drop_index("ix_games_unfinished")
    op.drop_index("ix_games_history")
    unfinished = ["player_id", "superseded", "finish_id", "touched_at", "rules", "purpose"]
    op.create_index("ix_games_unfinished", "games", unfinished)
    op.create_index("ix_games_history", "games", ["player_id", "rules", "begun_at", "purpose", "best_score"])
    op.create_index("ix_games_purpose", "games", ["player_id", "purpose", "subject", "best_score"])

    op.drop_index("ix_finishes_wins")
    with op.batch_alter_table("finishes") as finishes:
        finishes.drop_column("card_count")
    op.create_index("ix_finishes_player_id", "finishes", ["player_id"])


def _tell_purposes() -> None:
    """Format 0001 cannot tell an endgame from a typed row of its length, so all of those keep their rung."""
    op.execute("UPDATE games SET purpose = 'typed' WHERE deal IS NULL")
    rows = "deal IS NULL AND rules = 'accordion'"
    for rung, cards in enumerate(_RUNGS, 1):
        fits = f"{rows} AND length(cards) = {3 * cards - 1}"
        op.execute(f"UPDATE games SET purpose = 'endgame', subject = '{rung}' WHERE {fits}")
    op.execute(
        f"UPDATE games SET purpose = 'lesson', subject = 'sweepers' WHERE {rows} AND cards = '{_LESSON}'"
    )
    days = "FROM dailies WHERE dailies.rules = games.rules AND dailies.deal = games.deal"
    day = f"(SELECT CAST(max(day) AS VARCHAR) {days})"
    op.execute(f"UPDATE games SET purpose = 'daily', subject = {day} WHERE EXISTS (SELECT 1 {days})")
