"""Enters each finish on its boards at once, so that reading one is a short walk of an index."""

from collections.abc import Iterator, Sequence
from datetime import UTC, date, tzinfo
from functools import cache
from typing import Any, get_args

from sqlalchemy import Insert, inspect
from sqlmodel import bindparam, col, delete, select, tuple_

from app.store import days
from app.store.aid import is_ranked
from app.store.boards import RANKING, Board, Period, start_of
from app.store.database import Records, upsert
from app.store.finishes import Finish
from app.store.players import Player
from app.store.rows.boards import RANKING_COLUMNS, StandingRow

_PASSING = ("today", "week")
_KEY = inspect(StandingRow).primary_key
# Each finish clears more rows of past days and weeks than it adds, so no one move pays for them all.
_SWEEP = delete(StandingRow).where(
    tuple_(*_KEY).in_(
        select(*_KEY)
        .where(StandingRow.period == bindparam("kind"), StandingRow.since < bindparam("start"))
        .order_by(col(StandingRow.since))
        .limit(30)
        .with_for_update(skip_locked=True)
    )
)


def enter(records: Records, player: Player, finish: Finish, zone: tzinfo = UTC) -> None:
    day = finish.game.purpose.day
    in_time = day is not None and days.enter(records, player, finish, day, zone)
    _keep_best(records, _standings_of(finish, in_time))
    for period in _PASSING:
        records.core.execute(_SWEEP, {"kind": period, "start": start_of(period, finish.finished_at.date())})


def enter_all(records: Records, theirs: Sequence[Finish], today: date) -> None:
    """Entering a finish again changes nothing, so this may be done in parts and in any order."""
    in_time = days.on_boards(records, theirs)
    rows = [row for finish in theirs for row in _standings_of(finish, finish.id in in_time)]
    starts = {period: start_of(period, today) for period in _PASSING}
    _keep_best(records, [row for row in rows if row["since"] >= starts.get(row["period"], date.min)])


def _keep_best(records: Records, standings: list[dict[str, object]]) -> None:
    if standings:
        records.core.execute(upsert_if_better(records.dialect), standings)


@cache
def upsert_if_better(dialect: str) -> Insert:
    new = upsert(dialect, StandingRow)
    offered = {name: new.excluded[name] for name in RANKING_COLUMNS}
    return new.on_conflict_do_update(
        index_elements=_KEY, set_=offered, where=tuple_(*offered.values()) < tuple_(*RANKING)
    )


def _standings_of(finish: Finish, in_time: bool) -> list[dict[str, Any]]:
    if not is_ranked(finish.game):
        return []
    figures = finish.score, finish.aid.value, finish.milliseconds, finish.finished_at, finish.id
    standing = dict(zip(RANKING_COLUMNS, figures, strict=True), player_id=finish.player_id)
    return [standing | board.columns for board in _boards_of(finish, in_time)]


def _boards_of(finish: Finish, in_time: bool) -> Iterator[Board]:
    deal = finish.game.deal
    for most_aid in finish.aid.boards:
        for period in get_args(Period):
            for number in (None, deal.number):
                yield Board.current(deal.rules, number, period, most_aid, finish.finished_at.date())
        if in_time and (day := finish.game.purpose.day):
            yield Board.daily(deal.rules, day, most_aid)
