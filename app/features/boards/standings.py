"""Enters each finish on its boards at once, so that reading one is a short walk of an index."""

from collections.abc import Iterator
from datetime import tzinfo
from functools import cache
from typing import Any, get_args

from sqlalchemy import Column, Insert, inspect
from sqlmodel import bindparam, col, delete, select, tuple_

from app.features.boards.rows import RANKING_COLUMNS, StandingRow
from app.features.boards.store import RANKING, Board, Period, start_of
from app.features.daily import dates
from app.features.daily.dates import day_of
from app.platform.database.connection import Records, upsert
from app.play.aid import Aid
from app.play.finishes import Finish
from app.play.players import handover
from app.play.players.handover import Merge
from app.play.purposes import terms_of

_PERIODS_THAT_END = ("today", "week")
_KEY = inspect(StandingRow).primary_key
# Each finish deletes a few rows of past days and weeks, so that no one move has to delete them all.
_SWEEP = delete(StandingRow).where(
    tuple_(*_KEY).in_(
        select(*_KEY)
        .where(StandingRow.period == bindparam("kind"), StandingRow.since < bindparam("start"))
        .order_by(col(StandingRow.since))
        .limit(30)
        .with_for_update(skip_locked=True)
    )
)


def enter(records: Records, finish: Finish, zone: tzinfo) -> None:
    """Puts a new finish on each board where it is its player's best."""
    day = day_of(finish.game)
    in_time = day is not None and dates.is_in_time(day, finish.begun_at, zone)
    _keep_best(records, _standings_of(finish, in_time))
    for period in _PERIODS_THAT_END:
        records.exec(_SWEEP, params={"kind": period, "start": start_of(period, finish.finished_at.date())})


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    """Gives a batch of standings to a merge's target. On each board the better finish stays."""
    theirs = handover.take_some(records, column, merge)
    _keep_best(records, [row._asdict() | {"player_id": merge.target} for row in theirs])


def _keep_best(records: Records, standings: list[dict[str, object]]) -> None:
    if standings:
        records.exec(upsert_if_better(records.dialect), params=standings)


@cache
def upsert_if_better(dialect: str) -> Insert:
    new = upsert(dialect, StandingRow)
    offered = {name: new.excluded[name] for name in RANKING_COLUMNS}
    return new.on_conflict_do_update(
        index_elements=_KEY, set_=offered, where=tuple_(*offered.values()) < tuple_(*RANKING)
    )


def _standings_of(finish: Finish, in_time: bool) -> list[dict[str, Any]]:
    if not terms_of(finish.game).is_ranked:
        return []
    figures = finish.score, finish.aid.value, finish.milliseconds, finish.finished_at, finish.id
    standing = dict(zip(RANKING_COLUMNS, figures, strict=True), player_id=finish.player_id)
    return [standing | board.columns for board in _boards_of(finish, in_time)]


def _boards_of(finish: Finish, in_time: bool) -> Iterator[Board]:
    deal = finish.game.deal
    for most_aid in list(Aid)[finish.aid :]:
        for period in get_args(Period):
            for number in (None, deal.number):
                yield Board.current(deal.rules, number, period, most_aid, finish.finished_at.date())
        if in_time and (day := day_of(finish.game)):
            yield Board.daily(deal.rules, day, most_aid)
