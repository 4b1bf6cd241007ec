"""A merge no longer judges finishes again, so its list of tasks goes.

A merge that was cut short may have taken finishes off their boards, and not yet put them back.
"""

import runpy
from datetime import UTC, datetime
from pathlib import Path

import sqlalchemy as sa
from alembic import op
from sqlalchemy.dialects import postgresql, sqlite

revision = "0018"
down_revision = "0017"

_MERGING = "(SELECT merging_with FROM players WHERE id IN (SELECT player_id FROM walks))"
_RANKING = ("score", "aid", "milliseconds", "finished_at", "finish_id")
_RANKED_FINISHES = sa.text(
    "SELECT f.id, f.player_id, f.rules, f.deal, f.score, f.aid, f.begun_at, f.finished_at, "
    "f.paused_milliseconds, (SELECT day FROM daily_finishes WHERE finish_id = f.id AND on_board) AS day "
    "FROM finishes f JOIN games g ON g.id = f.game_id "
    f"WHERE f.player_id IN {_MERGING} AND g.purpose IN ('free', 'daily', 'rated', 'race')"
).columns(begun_at=sa.DateTime(timezone=True), finished_at=sa.DateTime(timezone=True), day=sa.Date)


def upgrade() -> None:
    _put_finishes_back()
    op.execute(
        "UPDATE games SET best_score = (SELECT min(score) FROM finishes WHERE game_id = games.id AND aid < 2)"
        f" WHERE player_id IN {_MERGING}"
    )
    op.drop_table("walks")


def _put_finishes_back() -> None:
    earlier = runpy.run_path(str(Path(__file__).with_name("0008_standings_of_hidden_players.py")))
    connection, today = op.get_bind(), datetime.now(UTC).date()
    standings = sa.Table("standings", sa.MetaData(), autoload_with=connection)
    new = (sqlite if connection.dialect.name == "sqlite" else postgresql).insert(standings)
    offered = {name: new.excluded[name] for name in _RANKING}
    is_better = sa.tuple_(*offered.values()) < sa.tuple_(*standings.c[_RANKING])
    keep_best = new.on_conflict_do_update(index_elements=standings.primary_key, set_=offered, where=is_better)
    for finish in connection.execute(_RANKED_FINISHES).all():
        connection.execute(keep_best, list(earlier["_standings_of"](finish, today)))
