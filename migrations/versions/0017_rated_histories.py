"""Each rating names the run of games that count in it, and the site notes when it is up."""

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"

_MOMENT = sa.DateTime(timezone=True)
_MERGING_AWAY = "(SELECT id FROM players WHERE merging_with IS NOT NULL AND left_at IS NOT NULL)"
_STAYS = "(SELECT merging_with FROM players WHERE id = player_id)"


def upgrade() -> None:
    op.create_table(
        "uptimes", sa.Column("since", _MOMENT, primary_key=True), sa.Column("until", _MOMENT, nullable=False)
    )
    op.create_index("ix_uptimes_until", "uptimes", ["until"])
    _count_afresh_what_was_half_counted()

    # A player has one history so far, which is named after them.
    for table in ("rated_games", "ratings"):
        op.add_column(table, sa.Column("history", sa.String, nullable=False, server_default=""))
        op.execute(f"UPDATE {table} SET history = player_id")
    under_way = "purpose = 'rated' AND is_sealed"
    op.execute(f"UPDATE games SET subject = player_id WHERE {under_way}")
    op.execute(f"UPDATE games SET subject = {_STAYS} WHERE {under_way} AND player_id IN {_MERGING_AWAY}")
    op.execute(
        "INSERT INTO ratings (player_id, rules, history, played_at, games, average, is_programs) "
        "SELECT history, rules, history, min(moment), 0, 1500, false FROM ("
        " SELECT history, rules, ended_at AS moment FROM rated_games"
        f" UNION ALL SELECT subject, rules, begun_at FROM games WHERE {under_way}"
        ") AS played WHERE true GROUP BY history, rules ON CONFLICT DO NOTHING"
    )
    op.drop_index("ix_rated_games_in_order", "rated_games")
    op.create_index("ix_rated_games_in_order", "rated_games", ["player_id", "rules", "history", "games"])


def _count_afresh_what_was_half_counted() -> None:
    """Format 0015 added up the games of merged players. The server will count them in order."""
    op.execute(
        f"UPDATE rated_games SET player_id = {_STAYS}, games = NULL WHERE player_id IN {_MERGING_AWAY}"
    )
    unsettled = "(player_id, rules) IN (SELECT player_id, rules FROM rated_games WHERE games IS NULL)"
    op.execute(f"DELETE FROM ratings WHERE {unsettled} OR player_id IN {_MERGING_AWAY}")
    op.execute(f"UPDATE rated_games SET games = NULL, average = NULL WHERE {unsettled}")
