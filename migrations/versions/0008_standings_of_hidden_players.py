"""Hidden players have their standings like anyone else. Format 0001 kept none for them."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, timedelta
from typing import Any

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql, sqlite

revision = "0008"
down_revision = "0007"

_FINISHES_AT_A_TIME = 1000
_MOST_AID = 2
_ALL_TIME = date(1970, 1, 1)
_RANKING = ("score", "aid", "milliseconds", "finished_at", "finish_id")
_RANKED_FINISHES = sa.text(
    "SELECT f.id, f.player_id, f.rules, f.deal, f.score, f.aid, f.begun_at, f.finished_at, "
    "f.paused_milliseconds, (SELECT day FROM daily_finishes WHERE finish_id = f.id AND on_board) AS day "
    "FROM finishes f JOIN games g ON g.id = f.game_id "
    "WHERE f.player_id IN (SELECT id FROM players WHERE hidden) AND g.purpose IN ('free', 'daily')"
).columns(begun_at=sa.DateTime(timezone=True), finished_at=sa.DateTime(timezone=True), day=sa.Date)


def upgrade() -> None:
    connection = op.get_bind()
    standings = sa.Table("standings", sa.MetaData(), autoload_with=connection)
    new = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(standings)
    offered = {name: new.excluded[name] for name in _RANKING}
    is_better = sa.tuple_(*offered.values()) < sa.tuple_(*standings.c[_RANKING])
    keep_best = new.on_conflict_do_update(index_elements=standings.primary_key, set_=offered, where=is_better)
    today = datetime.now(UTC).date()
    finishes = connection.execute(_RANKED_FINISHES.execution_options(yield_per=_FINISHES_AT_A_TIME))
    for some in finishes.partitions(_FINISHES_AT_A_TIME):
        connection.execute(keep_best, [row for finish in some for row in _standings_of(finish, today)])


def _standings_of(finish: sa.Row[Any], today: date) -> Iterator[dict[str, Any]]:
    begun_at, finished_at = _in_utc(finish.begun_at), _in_utc(finish.finished_at)
    milliseconds = max(0, (finished_at - begun_at) // timedelta(milliseconds=1) - finish.paused_milliseconds)
    figures = finish.score, finish.aid, milliseconds, finished_at, finish.id
    standing = dict(zip(_RANKING, figures, strict=True), player_id=finish.player_id, rules=finish.rules)

    day, periods = finished_at.date(), [("all", _ALL_TIME)]
    if day >= today:
        periods.append(("today", day))
    if day >= _monday_of(today):
        periods.append(("week", _monday_of(day)))
    boards = [(period, since, deal) for period, since in periods for deal in {"", finish.deal or ""}]
    if finish.day:
        boards.append(("daily", finish.day, ""))
    for period, since, deal in boards:
        for most_aid in range(finish.aid, _MOST_AID + 1):
            yield standing | {"period": period, "since": since, "deal": deal, "most_aid": most_aid}


def _monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def _in_utc(moment: datetime) -> datetime:
    """SQLite keeps no zone, and PostgreSQL answers in the session's."""
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
