"""Leaderboards, and reading them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, Literal, Self

from sqlalchemy import inspect
from sqlmodel import and_, bindparam, col, func, select, tuple_

from app.engine.rule_set import RuleSet
from app.features.boards.rows import BOARD_COLUMNS, RANKING_COLUMNS, StandingRow
from app.platform.database.connection import Records
from app.play.aid import Aid
from app.play.finishes import MOST_MOVES_A_SECOND, is_too_fast
from app.play.players.rows import PlayerRow
from app.play.players.store import HIDDEN
from app.play.rows import FinishRow

Period = Literal["today", "week", "all"]

DEEPEST_RANK = 1000

COLUMNS = inspect(StandingRow).c
RANKING = [COLUMNS[name] for name in RANKING_COLUMNS]
_ON_BOARD = and_(*(COLUMNS[name] == bindparam(name) for name in BOARD_COLUMNS))
_IS_SHOWN = col(StandingRow.player_id).not_in(HIDDEN)
_ABOUT_THE_FINISH: list[Any] = [FinishRow.moves, *RANKING]
_ENTRIES = (
    select(StandingRow.player_id, PlayerRow.name, FinishRow.deal, *_ABOUT_THE_FINISH)
    .join_from(StandingRow, PlayerRow)
    .join(FinishRow, col(FinishRow.id) == StandingRow.finish_id)
    .where(_ON_BOARD, _IS_SHOWN)
)
_OWN = _ENTRIES.where(StandingRow.player_id == bindparam("player"))
_IS_AHEAD = tuple_(*RANKING) < tuple_(*(bindparam(c.name, type_=c.type) for c in RANKING))
_MOVE_COUNT = func.length(FinishRow.moves) - func.length(func.replace(FinishRow.moves, " ", "")) + 1
_LONGER_THAN_ANY_PROGRAM = 60_000  # Milliseconds. No game that lasts this long can be too fast.
_ITS_MOVE_COUNT = select(_MOVE_COUNT).where(FinishRow.id == StandingRow.finish_id).correlate(StandingRow)
# A game is by hand, and not `is_too_fast`, if it is slow or has time for its moves. Finishes are dear to
# read, so one is read only if the game has time for the fewest moves that could reach its score.
_IS_SLOW = COLUMNS.milliseconds >= _LONGER_THAN_ANY_PROGRAM
_TIME_FOR_MOVES = MOST_MOVES_A_SECOND * COLUMNS.milliseconds
_HAS_TIME_FOR_ITS_MOVES = and_(
    (bindparam("first_score") - COLUMNS.score) * 1000 <= _TIME_FOR_MOVES * bindparam("most_gain"),
    _ITS_MOVE_COUNT.scalar_subquery() * 1000 <= _TIME_FOR_MOVES,
)
_TOP = _ENTRIES.order_by(*RANKING).limit(bindparam("count"))
_TOP_BY_HAND = _TOP.where(_IS_SLOW | _HAS_TIME_FOR_ITS_MOVES)
_AHEAD = select(StandingRow.score).where(_ON_BOARD, _IS_AHEAD).order_by(*RANKING).limit(DEEPEST_RANK)
_SLOW_AHEAD, _QUICK_AHEAD = (
    select(func.count()).select_from(_AHEAD.where(pace, _IS_SHOWN).subquery())
    for pace in (_IS_SLOW, ~_IS_SLOW & _HAS_TIME_FOR_ITS_MOVES)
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
        return cls(rules, number, period, start_of(period, today), most_aid)

    @classmethod
    def daily(cls, rules: RuleSet, day: date, most_aid: Aid) -> Self:
        """The games of that day's deal that were begun in time."""
        return cls(rules, None, "daily", day, most_aid)

    @property
    def ends_at(self) -> datetime | None:
        """When it starts afresh, if it does. That is one moment for the whole world."""
        days = {"today": 1, "week": 7}.get(self.period)
        return datetime.combine(self.since + timedelta(days), time(), UTC) if days else None

    @property
    def columns(self) -> dict[str, object]:
        values = self.period, self.since, self.rules.name, str(self.number or ""), self.most_aid.value
        return dict(zip(BOARD_COLUMNS, values, strict=True))


@dataclass(frozen=True)
class Entry:
    rank: int | None  # None past DEEPEST_RANK, and for a game that was too fast.
    player_id: str
    name: str
    score: int
    aid: Aid
    milliseconds: int
    deal: str
    finish_id: str
    is_too_fast: bool


def top(records: Records, board: Board, count: int, *, by_hand: bool = False) -> list[Entry]:
    """The board's first entries. With `by_hand`, games that were too fast are left out, and take no rank."""
    rows = records.exec(_TOP_BY_HAND if by_hand else _TOP, params=_values_for(board) | {"count": count})
    return [_entry(rank, row) for rank, row in enumerate(rows, 1)]


def entry_of(records: Records, board: Board, player_id: str) -> Entry | None:
    """Its rank is among the games played by hand, as pages show it."""
    row = records.exec(_OWN, params=board.columns | {"player": player_id}).first()
    if row is None:
        return None
    if (unranked := _entry(None, row)).is_too_fast:
        return unranked
    own = dict(zip(RANKING_COLUMNS, row[-len(RANKING) :], strict=True))
    ahead = records.exec(_SLOW_AHEAD, params=board.columns | own).one()
    if ahead < DEEPEST_RANK:  # The quick games are dear to count, and the top of a large board has many.
        ahead += records.exec(_QUICK_AHEAD, params=_values_for(board) | own).one()
    return _entry(ahead + 1 if ahead < DEEPEST_RANK else None, row)


def start_of(period: str, today: date) -> date:
    return {"today": today, "week": today - timedelta(days=today.weekday()), "all": date(1970, 1, 1)}[period]


def _values_for(board: Board) -> dict[str, object]:
    rules = board.rules
    return board.columns | {"first_score": rules.first_score, "most_gain": rules.family.most_gain_a_move}


def _entry(rank: int | None, row: Sequence[Any]) -> Entry:
    player_id, name, deal, moves, score, aid, milliseconds, _, finish_id = row
    listed = rank, player_id, name, score, Aid(aid), milliseconds, deal, finish_id
    return Entry(*listed, is_too_fast(len(moves.split()), milliseconds))
