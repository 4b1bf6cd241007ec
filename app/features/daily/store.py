"""Finishes of daily deals: which of them count, and each day's scores."""

from collections import Counter
from datetime import date, tzinfo
from typing import Any

from sqlalchemy import Column, inspect
from sqlmodel import and_, bindparam, col, func, insert, select, update

from app.engine.rule_set import RuleSet
from app.features.daily import dates
from app.features.daily.dates import day_of
from app.features.daily.rows import DailyFinishRow
from app.features.daily.streaks import Played
from app.platform.database.connection import Records
from app.play.aid import USUAL_BOARD, Aid
from app.play.finishes import Finish
from app.play.players import handover
from app.play.players.handover import Merge
from app.play.players.store import HIDDEN, Player
from app.play.saved_game import utc_offset

_DAILY = inspect(DailyFinishRow).c

# True of a row of `daily_finishes` that counts in a club's league.
COUNTS_IN_CLUBS = and_(
    col(DailyFinishRow.is_first),
    col(DailyFinishRow.in_time),
    DailyFinishRow.aid <= USUAL_BOARD.value,
)
# True of a player's first finishes between two dates. Without the subquery, SQLite reads every try.
ARE_FIRSTS = _DAILY.finish_id.in_(
    select(_DAILY.finish_id)
    .filter_by(player_id=bindparam("player"), is_first=True, rules=bindparam("rule_set"))
    .where(_DAILY.day.between(bindparam("first"), bindparam("last")))
    .correlate(None)
)

_DAY, _SCORE = col(DailyFinishRow.day), col(DailyFinishRow.score)
_THEIRS = and_(DailyFinishRow.player_id == bindparam("player"), DailyFinishRow.rules == bindparam("rule_set"))
_FIRST = select(DailyFinishRow).where(ARE_FIRSTS)
_INSERT = insert(DailyFinishRow)
_PLAYED = (
    select(_DAY, func.min(_SCORE), func.min(_DAILY.utc_offset), func.max(_DAILY.utc_offset))
    .where(_THEIRS, col(DailyFinishRow.in_time))
    .group_by(_DAY)
)
_SCORE_COUNTS = (
    select(_SCORE, func.count())
    .filter_by(rules=bindparam("rule_set"), day=bindparam("date"), is_public=True)
    .where(col(DailyFinishRow.player_id).not_in(HIDDEN))
    .group_by(_SCORE)
)


def enter(records: Records, finish: Finish, zone: tzinfo) -> None:
    """Records a finish of a daily deal, with whether it is its player's first and was begun in time."""
    if not (day := day_of(finish.game)):
        return
    in_time = dates.is_in_time(day, finish.begun_at, zone)
    is_first = first_finish(records, finish.player_id, finish.rules, day) is None
    row = DailyFinishRow(
        player_id=finish.player_id,
        rules=finish.rules.name,
        day=day,
        finish_id=finish.id,
        score=finish.score,
        aid=finish.aid.value,
        finished_at=finish.finished_at,
        is_too_fast=finish.is_too_fast,
        is_first=is_first,
        in_time=in_time,
        is_public=is_first and not why_left_out(finish, in_time),
        utc_offset=utc_offset(finish.begun_at, zone),
    )
    records.exec(_INSERT, params=row.model_dump())


def why_left_out(first: Finish, in_time: bool) -> str:
    """Why a first finish is not in the day's results. Empty if it is."""
    if not in_time:
        return "late"
    if not first.aid.is_without_hints:
        return "solver"
    return "program" if first.is_too_fast else ""


def first_finish(records: Records, player_id: str, rules: RuleSet, day: date) -> DailyFinishRow | None:
    return records.exec(_FIRST, params=_one_day(player_id, rules.name, day)).first()


def played(records: Records, player: Player, rules: RuleSet) -> dict[date, Played]:
    """Each day whose deal they began in time and finished, with any aid."""
    rows = records.exec(_PLAYED, params={"player": player.id, "rule_set": rules.name})
    return {day: Played(*figures) for day, *figures in rows}


def score_counts(records: Records, rules: RuleSet, day: date) -> Counter[int]:
    """How many players' first finishes had each score."""
    return Counter(dict(records.exec(_SCORE_COUNTS, params={"rule_set": rules.name, "date": day}).all()))


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    """Hands over a batch. Of two first finishes of a day the earlier stays first; in a tie, the worse."""
    keys = handover.move_some(records, column, merge)
    moved = select(DailyFinishRow).where(col(DailyFinishRow.finish_id).in_([key.finish_id for key in keys]))
    for row in records.exec(moved).all():
        day = _one_day(merge.target, row.rules, row.day)
        if row.is_first and len(firsts := records.exec(_FIRST, params=day).all()) > 1:
            later = max(firsts, key=lambda first: (first.finished_at, -first.score, first.finish_id))
            beaten = update(DailyFinishRow).filter_by(finish_id=later.finish_id)
            records.exec(beaten.values(is_first=False, is_public=False))


def exported(records: Records, player: Player) -> list[dict[str, Any]]:
    """Their first finish of each daily deal."""
    query = select(DailyFinishRow).filter_by(player_id=player.id, is_first=True)
    return [
        {
            "rules": row.rules,
            "date": row.day,
            "finish": row.finish_id,
            "score": row.score,
            "aid": Aid(row.aid).label,
            "in_time": row.in_time,
            "utc_offset_minutes": row.utc_offset,
        }
        for row in records.exec(query.order_by(_DAY, DailyFinishRow.rules))
    ]


def _one_day(player_id: str, rules: str, day: date) -> dict[str, object]:
    """Values for _FIRST."""
    return {"player": player_id, "rule_set": rules, "first": day, "last": day}
