"""Leaderboards. Each finish is entered on its boards at once, so reading one is a short walk of an index."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cache
from typing import Any, Literal, Self, get_args

from sqlalchemy import Connection, Insert, Row, and_, bindparam, delete, func, literal, select, tuple_

from app.rules.rule_sets import RuleSet
from app.store import dailies, finishes
from app.store.database import upsert
from app.store.finishes import Finish
from app.store.players import Player
from app.store.tables import BOARD_COLUMNS, FINISHES, PLAYERS, RANKING_COLUMNS, STANDINGS, Aid

Period = Literal["today", "week", "all"]

DEEPEST_RANK = 1000

_RANKING = [STANDINGS.c[name] for name in RANKING_COLUMNS]
_ON_BOARD = and_(*(STANDINGS.c[name] == bindparam(name) for name in BOARD_COLUMNS))
_ENTRIES = (
    select(STANDINGS.c.player_id, PLAYERS.c.name, FINISHES.c.deal, *_RANKING)
    .join_from(STANDINGS, PLAYERS)
    .join(FINISHES, FINISHES.c.id == STANDINGS.c.finish_id)
    .where(_ON_BOARD)
)
_TOP = _ENTRIES.order_by(*_RANKING).limit(bindparam("count"))
_OWN = _ENTRIES.where(STANDINGS.c.player_id == bindparam("player"))
_COUNT_AHEAD = select(func.count()).select_from(
    select(STANDINGS.c.score)
    .where(_ON_BOARD, tuple_(*_RANKING) < tuple_(*(bindparam(c.name, type_=c.type) for c in _RANKING)))
    .order_by(*_RANKING)
    .limit(DEEPEST_RANK)
    .subquery()
)
_DAILY_SCORES = select(STANDINGS.c.since, STANDINGS.c.score).filter_by(
    player_id=bindparam("player"), period="daily", rules=bindparam("rules"), most_aid=Aid.SOLVER.value
)
# Each finish clears more rows of past days and weeks than it adds, so no one move pays for them all.
_SWEEP = delete(STANDINGS).where(
    tuple_(*STANDINGS.primary_key).in_(
        select(*STANDINGS.primary_key)
        .where(STANDINGS.c.period == bindparam("kind"), STANDINGS.c.since < bindparam("start"))
        .order_by(STANDINGS.c.since)
        .limit(30)
        .with_for_update(skip_locked=True)
    )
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
    rows = connection.execute(_TOP, board.columns | {"count": count}).all()
    return [_entry(rank, row) for rank, row in enumerate(rows, 1)]


def entry_of(connection: Connection, board: Board, player_id: str) -> Entry | None:
    row = connection.execute(_OWN, board.columns | {"player": player_id}).first()
    if row is None:
        return None
    own = {name: getattr(row, name) for name in RANKING_COLUMNS}
    ahead = connection.execute(_COUNT_AHEAD, board.columns | own).scalar_one()
    return _entry(ahead + 1 if ahead < DEEPEST_RANK else None, row)


def daily_scores(connection: Connection, player_id: str, rules: RuleSet) -> dict[date, int]:
    """The player's best score on each day whose deal they began that day and finished."""
    return dict(connection.execute(_DAILY_SCORES, {"player": player_id, "rules": rules.name}).all())


def enter(connection: Connection, player: Player, finish: Finish) -> None:
    if not player.hidden:
        _keep_best(connection, _standings_of(connection, finish))
    for period in ("today", "week"):
        connection.execute(_SWEEP, {"kind": period, "start": _start_of(period, finish.finished_at.date())})


def rebuild(connection: Connection, player: Player) -> None:
    """Enters all of a player's finishes afresh."""
    connection.execute(delete(STANDINGS).where(STANDINGS.c.player_id == player.id))
    if not player.hidden:
        theirs = finishes.all_of(connection, player.id)
        _keep_best(connection, [row for finish in theirs for row in _standings_of(connection, finish)])


def hand_over(connection: Connection, source: Player, target: Player) -> None:
    """Gives the target each of the source's standings that is better than their own."""
    columns = [literal(target.id) if column.name == "player_id" else column for column in STANDINGS.c]
    standings = select(*columns).where(STANDINGS.c.player_id == source.id)
    keep_better = _upsert_if_better(connection.dialect.name)
    connection.execute(keep_better.from_select(STANDINGS.c.keys(), standings))


def _keep_best(connection: Connection, standings: list[dict[str, object]]) -> None:
    if standings:
        connection.execute(_upsert_if_better(connection.dialect.name), standings)


@cache
def _upsert_if_better(dialect: str) -> Insert:
    new = upsert(dialect, STANDINGS)
    offered = {name: new.excluded[name] for name in RANKING_COLUMNS}
    return new.on_conflict_do_update(
        index_elements=list(STANDINGS.primary_key),
        set_=offered,
        where=tuple_(*offered.values()) < tuple_(*_RANKING),
    )


def _standings_of(connection: Connection, finish: Finish) -> list[dict[str, object]]:
    if finish.game.deal.number is None:
        return []
    figures = finish.score, finish.aid.value, finish.milliseconds, finish.finished_at, finish.id
    standing = dict(zip(RANKING_COLUMNS, figures, strict=True), player_id=finish.player_id)
    return [standing | board.columns for board in _boards_of(connection, finish)]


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


def _entry(rank: int | None, row: Row[*tuple[Any, ...]]) -> Entry:
    return Entry(
        rank, row.player_id, row.name, row.score, Aid(row.aid), row.milliseconds, row.deal, row.finish_id
    )
