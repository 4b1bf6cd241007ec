"""Finishes of daily deals: which of them count, and each day's field."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, tzinfo
from typing import Any

from sqlalchemy.orm import aliased
from sqlmodel import and_, bindparam, col, delete, func, insert, select, tuple_, update

from app import dates
from app.rules.rule_sets import RuleSet
from app.store import league
from app.store.aid import COUNTS_IN_PUBLIC, Aid
from app.store.database import Records
from app.store.finishes import Finish
from app.store.players import HIDDEN, Player
from app.store.rows.games import FinishRow
from app.store.rows.league import DailyFinishRow, WeekRow

_DAY, _SCORE = col(DailyFinishRow.day), col(DailyFinishRow.score)
_THEIRS = and_(DailyFinishRow.player_id == bindparam("player"), DailyFinishRow.rules == bindparam("rule_set"))
_FIRST = select(DailyFinishRow).where(_THEIRS, bindparam("date") == _DAY, col(DailyFinishRow.is_first))
_INSERT = insert(DailyFinishRow)
_PLAYED = select(_DAY, func.min(_SCORE)).where(_THEIRS, col(DailyFinishRow.in_time)).group_by(_DAY)
_FIELD = (
    select(_SCORE, func.count())
    .filter_by(rules=bindparam("rule_set"), day=bindparam("date"), is_public=True)
    .where(col(DailyFinishRow.player_id).not_in(HIDDEN))
    .group_by(_SCORE)
)
_PUBLISH = update(DailyFinishRow).filter_by(finish_id=bindparam("finish")).where(COUNTS_IN_PUBLIC)


def enter(records: Records, player: Player, finish: Finish, day: date, zone: tzinfo) -> bool:
    """Says whether it was begun in time."""
    rules = finish.game.deal.rules
    in_time = dates.is_in_time(day, finish.begun_at, zone)
    row = DailyFinishRow(
        player_id=player.id,
        rules=rules.name,
        day=day,
        finish_id=finish.id,
        monday=dates.monday_of(day),
        score=finish.score,
        aid=finish.aid.value,
        finished_at=finish.finished_at,
        is_programs=finish.is_programs,
        is_first=first_finish(records, player, rules, day) is None,
        in_time=in_time,
        on_board=in_time,
        is_public=False,
    )
    records.core.execute(_INSERT, row.model_dump())
    if records.core.execute(_PUBLISH, {"finish": finish.id, "is_public": True}).rowcount:
        league.add_up_week(records, player, league.Week.of(rules, day))
    return in_time


def first_finish(records: Records, player: Player, rules: RuleSet, day: date) -> DailyFinishRow | None:
    return records.exec(_FIRST, params={"player": player.id, "rule_set": rules.name, "date": day}).first()


def played(records: Records, player: Player, rules: RuleSet) -> dict[date, int]:
    """The best score of each day whose deal they began in time and finished, with any aid."""
    return dict(records.exec(_PLAYED, params={"player": player.id, "rule_set": rules.name}).all())


def field(records: Records, rules: RuleSet, day: date) -> Counter[int]:
    """How many players' first finishes had each score."""
    return Counter(dict(records.exec(_FIELD, params={"rule_set": rules.name, "date": day}).all()))


def on_boards(records: Records, finishes: Iterable[Finish]) -> set[str]:
    """The ids of those that belong on a day's board."""
    ids = [finish.id for finish in finishes if finish.game.purpose.day]
    query = select(DailyFinishRow.finish_id).filter_by(on_board=True)
    return set(records.exec(query.where(col(DailyFinishRow.finish_id).in_(ids))))


def refresh(records: Records, player: Player) -> None:
    """A merge may have raised the aid of their finishes."""
    aid = select(FinishRow.aid).where(FinishRow.id == DailyFinishRow.finish_id).scalar_subquery()
    outdated = update(DailyFinishRow).filter_by(player_id=player.id).where(col(DailyFinishRow.aid) != aid)
    records.exec(outdated.values(aid=aid))
    _count_afresh(records, player)


def hand_over(records: Records, source: Player, target: Player) -> None:
    """Where both finished a day's deal, the earlier finish is the first; in a dead heat, the worse."""
    records.exec(delete(WeekRow).filter_by(player_id=source.id))
    records.exec(update(DailyFinishRow).filter_by(player_id=source.id).values(player_id=target.id))
    own, other = DailyFinishRow, aliased(DailyFinishRow)
    others, owns = (tuple_(col(row.finished_at), -col(row.score), col(row.finish_id)) for row in (other, own))
    rivals = select(other).filter_by(player_id=target.id, rules=own.rules, day=own.day, is_first=True)
    beaten = update(own).filter_by(player_id=target.id).where(rivals.where(others < owns).exists())
    records.exec(beaten.values(is_first=False))
    _count_afresh(records, target)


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
        }
        for row in records.exec(query.order_by(_DAY, DailyFinishRow.rules))
    ]


def _count_afresh(records: Records, player: Player) -> None:
    changed = (
        update(DailyFinishRow)
        .filter_by(player_id=player.id)
        .where(col(DailyFinishRow.is_public) != COUNTS_IN_PUBLIC)
    )
    records.exec(changed.values(is_public=COUNTS_IN_PUBLIC))
    league.add_up_all(records, player)
