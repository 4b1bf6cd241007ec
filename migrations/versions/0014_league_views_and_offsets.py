"""The league's second view, a club's choice of view and old invitations, and where a game began."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("games", sa.Column("utc_offset", sa.Integer))
    op.add_column("daily_finishes", sa.Column("utc_offset", sa.Integer))
    op.add_column("clubs", sa.Column("most_aid", sa.Integer, nullable=False, server_default="1"))
    op.add_column("clubs", sa.Column("old_invites", sa.String, nullable=False, server_default=""))
    _give_each_view_its_totals()


def _give_each_view_its_totals() -> None:
    op.execute("CREATE TABLE old_weeks AS SELECT * FROM weeks")
    op.drop_table("weeks")
    op.create_table(
        "weeks",
        sa.Column("player_id", sa.String, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("rules", sa.String, primary_key=True),
        sa.Column("monday", sa.Date, primary_key=True),
        sa.Column("most_aid", sa.Integer, primary_key=True),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Column("entrant", sa.String),
        sqlite_with_rowid=False,
    )
    op.execute("INSERT INTO weeks SELECT player_id, rules, monday, 1, total, entrant FROM old_weeks")
    missed = "CASE w.rules WHEN 'accordion' THEN 20 ELSE 40 END"
    sunday = "date(w.monday, '+6 days')" if op.get_bind().dialect.name == "sqlite" else "w.monday + 6"
    op.execute(
        f"INSERT INTO weeks SELECT player_id, rules, monday, 0, 7 * {missed} - ("
        f"SELECT coalesce(sum({missed} - d.score), 0) FROM league_days d "
        "WHERE d.entrant = coalesce(w.entrant, w.player_id) AND d.rules = w.rules "
        f"AND d.day BETWEEN w.monday AND {sunday} AND d.aid = 0 AND NOT d.is_programs AND d.score < {missed}"
        "), entrant FROM old_weeks w"
    )
    op.drop_table("old_weeks")
    op.create_index("ix_weeks_ranking", "weeks", ["rules", "monday", "most_aid", "total", "player_id"])
