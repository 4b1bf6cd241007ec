"""The league keeps its own copy of the days that count, and a merge keeps its place in long work."""

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

_MOMENT = sa.DateTime(timezone=True)


def upgrade() -> None:
    _make_weeks_final()
    op.create_table(
        "walks",
        sa.Column("player_id", sa.String, _belongs_to("players"), primary_key=True),
        sa.Column("stage", sa.Integer, primary_key=True),
        sa.Column("subject", sa.String, primary_key=True),
        sa.Column("last_key", sa.String, nullable=False),
        sa.Column("last_time", _MOMENT),
        sa.Column("helped_at", _MOMENT),
    )
    for replaced in ("ix_games_same_cards", "ix_finishes_player_id", "ix_members_player_id"):
        op.drop_index(replaced)
    op.create_index("ix_games_same_cards", "games", ["player_id", "cards", "rules", "superseded", "begun_at"])
    op.create_index("ix_finishes_same_cards", "finishes", ["player_id", "cards", "finished_at", "id"])
    op.create_index("ix_mistakes_next", "mistakes", ["player_id", "solved_since_missed", "due_at"])
    op.create_index("ix_members_theirs", "members", ["player_id", "joined_at", "club_id"])
    op.create_index("ix_daily_finishes_first", "daily_finishes", ["player_id", "is_first", "rules", "day"])


def _make_weeks_final() -> None:
    """Each week stays as it is shown now."""
    op.create_table(
        "league_days",
        sa.Column("entrant", sa.String, primary_key=True),
        sa.Column("rules", sa.String, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False, index=True),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("aid", sa.Integer, nullable=False),
        sa.Column("is_programs", sa.Boolean, nullable=False),
        sqlite_with_rowid=False,
    )
    op.execute(
        "INSERT INTO league_days SELECT player_id, rules, day, player_id, score, aid, is_programs "
        "FROM daily_finishes WHERE is_first AND in_time AND aid < 2"
    )
    op.add_column("weeks", sa.Column("entrant", sa.String))
    op.create_table(
        "entrants",
        sa.Column("club_id", sa.String, _belongs_to("clubs"), primary_key=True),
        sa.Column("entrant", sa.String, primary_key=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), nullable=False),
        sa.Column("since", _MOMENT, nullable=False),
        sa.Index("ix_entrants_theirs", "player_id", "club_id"),
    )


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
