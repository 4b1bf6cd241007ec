"""The weekly league, filled from the finishes so far, and clubs."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from itertools import groupby, islice
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_ROWS_AT_A_TIME = 5000
_FLAGS = ("is_programs", "is_first", "in_time", "on_board", "is_public")
_FINISHES = sa.text(
    "SELECT f.player_id, f.rules, g.subject, f.id, f.score, f.aid, f.moves, f.begun_at, f.finished_at "
    "FROM finishes f JOIN games g ON g.id = f.game_id "
    "WHERE g.purpose = 'daily' ORDER BY f.player_id, f.rules, g.subject, f.finished_at, f.score DESC"
).columns(begun_at=sa.DateTime(timezone=True), finished_at=sa.DateTime(timezone=True))


def upgrade() -> None:
    daily_finishes = _create_league()
    _create_clubs()
    hidden = sa.column("hidden") == sa.true()
    op.create_index("ix_players_hidden", "players", ["id"], sqlite_where=hidden, postgresql_where=hidden)
    rows = _daily_finishes()
    while batch := list(islice(rows, _ROWS_AT_A_TIME)):
        op.get_bind().execute(daily_finishes.insert(), batch)
    for rules, most in (("accordion", 20), ("five-piles", 40)):
        op.execute(
            f"INSERT INTO weeks SELECT player_id, rules, monday, "
            f"7 * {most} - sum(CASE WHEN score < {most} THEN {most} - score ELSE 0 END) "
            f"FROM daily_finishes WHERE is_public AND rules = '{rules}' GROUP BY player_id, rules, monday"
        )


def _daily_finishes() -> Iterator[dict[str, Any]]:
    """No player had named a time zone, so all lived in UTC."""
    finishes = op.get_bind().execute(_FINISHES.execution_options(yield_per=_ROWS_AT_A_TIME))
    for (player_id, rules, subject), tries in groupby(finishes, key=lambda finish: tuple(finish[:3])):
        day = date.fromisoformat(subject)
        midnight = datetime.combine(day, time(), UTC)
        for earlier, finish in enumerate(tries):
            begun_at, finished_at = _in_utc(finish.begun_at), _in_utc(finish.finished_at)
            in_time = -timedelta(hours=14) <= begun_at - midnight <= timedelta(hours=25)
            milliseconds = (finished_at - begun_at) // timedelta(milliseconds=1)
            is_programs = 250 * len(finish.moves.split()) > milliseconds
            counts = not earlier and in_time and finish.aid < 2
            yield {
                "player_id": player_id,
                "rules": rules,
                "day": day,
                "finish_id": finish.id,
                "monday": day - timedelta(days=day.weekday()),
                "score": finish.score,
                "aid": finish.aid,
                "finished_at": finished_at,
                "is_programs": is_programs,
                "is_first": not earlier,
                "in_time": in_time,
                "on_board": begun_at.date() == day,
                "is_public": counts and not is_programs,
            }


def _in_utc(moment: datetime) -> datetime:
    """SQLite keeps no zone, and PostgreSQL answers in the session's."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


def _create_league() -> sa.Table:
    op.create_table(
        "weeks",
        sa.Column("player_id", sa.String, _belongs_to("players"), primary_key=True),
        sa.Column("rules", sa.String, primary_key=True),
        sa.Column("monday", sa.Date, primary_key=True),
        sa.Column("total", sa.Integer, nullable=False),
        sa.Index("ix_weeks_ranking", "rules", "monday", "total", "player_id"),
        sqlite_with_rowid=False,
    )
    return op.create_table(
        "daily_finishes",
        sa.Column("player_id", sa.String, _belongs_to("players"), primary_key=True),
        sa.Column("rules", sa.String, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("finish_id", sa.String, _belongs_to("finishes"), primary_key=True, index=True),
        sa.Column("monday", sa.Date, nullable=False),
        sa.Column("score", sa.Integer, nullable=False),
        sa.Column("aid", sa.Integer, nullable=False),
        sa.Column("finished_at", sa.DateTime(timezone=True), nullable=False),
        *(sa.Column(flag, sa.Boolean, nullable=False) for flag in _FLAGS),
        sa.Index("ix_daily_finishes_field", "rules", "day", "is_public", "score"),
        sqlite_with_rowid=False,
    )


def _create_clubs() -> None:
    op.create_table(
        "clubs",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("name", sa.String, nullable=False),
        sa.Column("invite", sa.String, nullable=False, index=True, unique=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "members",
        sa.Column("club_id", sa.String, _belongs_to("clubs"), primary_key=True),
        sa.Column("player_id", sa.String, _belongs_to("players"), primary_key=True, index=True),
        sa.Column("seat", sa.Integer, nullable=False),
        sa.Column("joined_at", sa.DateTime(timezone=True), nullable=False),
    )


def _belongs_to(table: str) -> sa.ForeignKey:
    return sa.ForeignKey(f"{table}.id", ondelete="CASCADE")
