"""Enters each finish on its boards at once, so that reading one is a short walk of an index."""

from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import get_args

from sqlalchemy import Insert, inspect
from sqlmodel import bindparam, col, delete, literal, select, tuple_

from app.store import finishes
from app.store.aid import is_ranked
from app.store.boards import COLUMNS, RANKING, Board, Period, start_of
from app.store.database import Records, upsert
from app.store.finishes import Finish
from app.store.players import Player
from app.store.rows.boards import RANKING_COLUMNS, StandingRow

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


def day_counted(finish: Finish) -> date | None:
    """The day on whose board a finish stands."""
    day = finish.game.purpose.day
    return day if day == finish.begun_at.date() else None


def enter(records: Records, player: Player, finish: Finish) -> None:
    _keep_best(records, _standings_of(player, finish))
    for period in ("today", "week"):
        records.core.execute(_SWEEP, {"kind": period, "start": start_of(period, finish.finished_at.date())})


def rebuild(records: Records, player: Player) -> None:
    """Enters all of a player's finishes afresh."""
    records.exec(delete(StandingRow).filter_by(player_id=player.id))
    theirs = finishes.all_of(records, player.id)
    _keep_best(records, [row for finish in theirs for row in _standings_of(player, finish)])


def hand_over(records: Records, source: Player, target: Player) -> None:
    """Gives the target each of the source's standings that is better than their own."""
    columns = [literal(target.id) if column.name == "player_id" else column for column in COLUMNS]
    standings = select(*columns).where(StandingRow.player_id == source.id)
    records.exec(_upsert_if_better(records.dialect).from_select(COLUMNS.keys(), standings))


def _keep_best(records: Records, standings: list[dict[str, object]]) -> None:
    if standings:
        records.core.execute(_upsert_if_better(records.dialect), standings)


@cache
def _upsert_if_better(dialect: str) -> Insert:
    new = upsert(dialect, StandingRow)
    offered = {name: new.excluded[name] for name in RANKING_COLUMNS}
    return new.on_conflict_do_update(
        index_elements=_KEY, set_=offered, where=tuple_(*offered.values()) < tuple_(*RANKING)
    )


def _standings_of(player: Player, finish: Finish) -> list[dict[str, object]]:
    if not is_ranked(player, finish.game):
        return []
    figures = finish.score, finish.aid.value, finish.milliseconds, finish.finished_at, finish.id
    standing = dict(zip(RANKING_COLUMNS, figures, strict=True), player_id=finish.player_id)
    return [standing | board.columns for board in _boards_of(finish)]


def _boards_of(finish: Finish) -> Iterator[Board]:
    deal = finish.game.deal
    for most_aid in finish.aid.boards:
        for period in get_args(Period):
            for number in (None, deal.number):
                yield Board.current(deal.rules, number, period, most_aid, finish.finished_at.date())
        if day := day_counted(finish):
            yield Board.daily(deal.rules, day, most_aid)
