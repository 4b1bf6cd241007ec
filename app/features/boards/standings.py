"""Enters each finish on its boards at once, so that reading one is a short walk of an index."""

from collections.abc import Iterator, Sequence
from datetime import date, tzinfo
from functools import cache
from operator import attrgetter
from typing import Any, get_args

from sqlalchemy import Column, Insert, Row, inspect
from sqlmodel import bindparam, col, delete, select, tuple_

from app.features.boards.rows import RANKING_COLUMNS, StandingRow
from app.features.boards.store import COLUMNS, RANKING, Board, Period, start_of
from app.features.daily import dates
from app.features.daily import store as daily
from app.platform.database import batches
from app.platform.database.connection import Records, upsert
from app.play.aid import Aid
from app.play.finishes import Finish
from app.play.players import handover
from app.play.players.handover import Merge
from app.play.purposes import terms_of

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
# The finish's id would be enough, but only these are indexed.
_BOARD_PARTS = ("period", "rules", "since", "deal")
_WITHDRAW = (
    delete(StandingRow)
    .where(COLUMNS.player_id == bindparam("player"), COLUMNS.finish_id.in_(bindparam("finishes")))
    .where(*(COLUMNS[name].in_(bindparam(f"any_{name}")) for name in _BOARD_PARTS))
    .returning(StandingRow)
)


def enter(records: Records, finish: Finish, zone: tzinfo) -> None:
    """Puts a new finish on each board where it is its player's best."""
    day = finish.game.purpose.day
    in_time = day is not None and dates.is_in_time(day, finish.begun_at, zone)
    _keep_best(records, _standings_of(finish, in_time))
    for period in _PASSING:
        records.core.execute(_SWEEP, {"kind": period, "start": start_of(period, finish.finished_at.date())})


def enter_all(records: Records, theirs: Sequence[Finish], today: date) -> None:
    """Puts older finishes on their boards. Entering one again changes nothing, so any order will do."""
    in_time = daily.on_boards(records, theirs)
    rows = [row for finish in theirs for row in _standings_of(finish, finish.id in in_time)]
    starts = {period: start_of(period, today) for period in _PASSING}
    _keep_best(records, [row for row in rows if row["since"] >= starts.get(row["period"], date.min)])


def withdraw(records: Records, player_id: str, theirs: Sequence[Finish]) -> list[Row[Any]]:
    """Takes them off their boards. Gives their places on those of all deals, a day's board aside."""
    boards = [board.columns for finish in theirs for board in _boards_of(finish, in_time=True)]
    among = {f"any_{name}": list({board[name] for board in boards}) for name in _BOARD_PARTS}
    whose = {"player": player_id, "finishes": [finish.id for finish in theirs]}
    places = records.core.execute(_WITHDRAW, whose | among)
    return [place for place in places if not place.deal and place.period != "daily"]


def offer_to_all_deals(records: Records, boards: dict[str, object], first_deal: str) -> str | None:
    """Offers a batch of a player's bests at single deals to that period's boards of all deals.

    Gives the deal to go on from, or None after the last.
    """
    count = batches.ROWS_AT_A_TIME + len(Aid)  # More than one deal can have.
    query = select(StandingRow).filter_by(**boards).where(StandingRow.deal >= first_deal)
    rows = records.core.execute(query.order_by(StandingRow.deal).limit(count)).all()
    worst_first = sorted(rows, key=attrgetter(*RANKING_COLUMNS), reverse=True)
    best = {row.most_aid: row for row in worst_first}
    _keep_best(records, [row._asdict() | {"deal": ""} for row in best.values()])
    return rows[-1].deal if len(rows) == count else None


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    """Gives a batch of standings to a merge's target. On each board the better finish stays."""
    theirs = handover.take_some(records, column, merge)
    _keep_best(records, [row._asdict() | {"player_id": merge.target} for row in theirs])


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
    if not terms_of(finish.game).is_ranked:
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
