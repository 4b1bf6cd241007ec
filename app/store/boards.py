"""Leaderboards. Each finish is entered on its boards at once, so reading one is a short walk of an index."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any, Literal, Self, get_args

from sqlalchemy import ColumnElement, Connection, Row, and_, delete, func, literal, select, tuple_

from app.rules.rule_sets import RuleSet
from app.store import dailies, finishes
from app.store.database import upsert
from app.store.finishes import Finish
from app.store.players import Player
from app.store.tables import BOARD_COLUMNS, FINISHES, PLAYERS, RANKING_COLUMNS, STANDINGS, Aid

Period = Literal["today", "week", "all"]

DEEPEST_RANK = 1000

_RANKING = [STANDINGS.c[name] for name in RANKING_COLUMNS]
_ENTRIES = (
    select(STANDINGS.c.player_id, PLAYERS.c.name, FINISHES.c.deal, *_RANKING)
    .join_from(STANDINGS, PLAYERS)
    .join(FINISHES, FINISHES.c.id == STANDINGS.c.finish_id)
)


@dataclass(frozen=True)
class Board:
    rules: RuleSet
    number: int | None  # None for all deals.
    period: Period | Literal["daily"]
    since: date
    most_aid: Aid

    @classmethod
    def current(cls, rules: RuleSet, number: int | None, period: Period, most_aid: Aid, today: date) -> Self:
        return cls(rules, number, period, _start_of(period, today), most_aid)

    @classmethod
    def daily(cls, rules: RuleSet, day: date, most_aid: Aid) -> Self:
        """The games of that day's deal that were begun on the day."""
        return cls(rules, None, "daily", day, most_aid)

    @property
    def columns(self) -> dict[str, object]:
        values = self.period, self.since, self.rules.name, str(self.number or ""), self.most_aid.value
        return dict(zip(BOARD_COLUMNS, values, strict=True))


@dataclass(frozen=True)
class Entry:
    rank: int | None  # None past DEEPEST_RANK.
    player_id: str
    name: str
    score: int
    aid: Aid
    milliseconds: int
    deal: str
    finish_id: str


def top(connection: Connection, board: Board, count: int) -> list[Entry]:
    rows = connection.execute(_ENTRIES.where(_on(board)).order_by(*_RANKING).limit(count))
    return [_entry(rank, row) for rank, row in enumerate(rows, 1)]


def entry_of(connection: Connection, board: Board, player_id: str) -> Entry | None:
    row = connection.execute(_ENTRIES.where(_on(board), STANDINGS.c.player_id == player_id)).first()
    if row is None:
        return None
    own = tuple_(*(literal(getattr(row, column.name), column.type) for column in _RANKING))
    better = select(STANDINGS.c.score).where(_on(board), tuple_(*_RANKING) < own).limit(DEEPEST_RANK)
    ahead = connection.execute(select(func.count()).select_from(better.subquery())).scalar_one()
    return _entry(ahead + 1 if ahead < DEEPEST_RANK else None, row)


def daily_scores(connection: Connection, player_id: str, rules: RuleSet) -> dict[date, int]:
    """The player's best score on each day whose deal they began that day and finished."""
    query = select(STANDINGS.c.since, STANDINGS.c.score).where(
        STANDINGS.c.player_id == player_id,
        STANDINGS.c.period == "daily",
        STANDINGS.c.rules == rules.name,
        STANDINGS.c.most_aid == Aid.SOLVER,
    )
    return {row.since: row.score for row in connection.execute(query)}


def enter(connection: Connection, player: Player, finish: Finish) -> None:
    _keep_best(connection, player, finish)
    for period in ("today", "week"):
        start = _start_of(period, finish.finished_at.date())
        connection.execute(delete(STANDINGS).where(STANDINGS.c.period == period, STANDINGS.c.since < start))


def rebuild(connection: Connection, player: Player) -> None:
    """Enters all of a player's finishes afresh."""
    connection.execute(delete(STANDINGS).where(STANDINGS.c.player_id == player.id))
    for finish in finishes.all_of(connection, player.id):
        _keep_best(connection, player, finish)


def _keep_best(connection: Connection, player: Player, finish: Finish) -> None:
    if player.hidden or finish.game.deal.number is None:
        return
    figures = finish.score, finish.aid.value, finish.milliseconds, finish.finished_at, finish.id
    standing = dict(zip(RANKING_COLUMNS, figures, strict=True), player_id=player.id)
    new = upsert(connection, STANDINGS)
    offered = {name: new.excluded[name] for name in RANKING_COLUMNS}
    keep_better = new.on_conflict_do_update(
        index_elements=list(STANDINGS.primary_key),
        set_=offered,
        where=tuple_(*offered.values()) < tuple_(*_RANKING),
    )
    connection.execute(keep_better, [standing | board.columns for board in _boards_of(connection, finish)])


def _boards_of(connection: Connection, finish: Finish) -> Iterator[Board]:
    deal, begun_on = finish.game.deal, finish.begun_at.date()
    is_daily = dailies.number_of(connection, deal.rules, begun_on) == deal.number
    for most_aid in list(Aid)[finish.aid :]:
        for period in get_args(Period):
            for number in (None, deal.number):
                yield Board.current(deal.rules, number, period, most_aid, finish.finished_at.date())
        if is_daily:
            yield Board.daily(deal.rules, begun_on, most_aid)


def _start_of(period: str, today: date) -> date:
    return {"today": today, "week": today - timedelta(days=today.weekday()), "all": date(1970, 1, 1)}[period]


def _on(board: Board) -> ColumnElement[bool]:
    return and_(*(STANDINGS.c[name] == value for name, value in board.columns.items()))


def _entry(rank: int | None, row: Row[*tuple[Any, ...]]) -> Entry:
    return Entry(
        rank, row.player_id, row.name, row.score, Aid(row.aid), row.milliseconds, row.deal, row.finish_id
    )
