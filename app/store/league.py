"""The weekly league, for everyone or for a club.

Totals are kept in order as games end, so that a page reads the days of only those players whom it shows.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple, Self

from sqlalchemy import inspect
from sqlmodel import and_, bindparam, case, col, delete, func, insert, select

from app import dates
from app.rules.rule_sets import RuleSet, classic_rule_sets
from app.store.aid import COUNTS_IN_CLUBS, Aid
from app.store.boards import DEEPEST_RANK
from app.store.database import Records
from app.store.players import HIDDEN, Player
from app.store.rows.league import DailyFinishRow, WeekRow
from app.store.rows.players import PlayerRow

MISSED_DAY = {rules.name: rules.family.missed_day for rules in classic_rule_sets()}

_DAILY = inspect(DailyFinishRow).c
_MISSED = case(MISSED_DAY, value=col(DailyFinishRow.rules))
_SAVED = case((col(DailyFinishRow.score) < _MISSED, _MISSED - col(DailyFinishRow.score)), else_=0)
_WEEK_KEY = col(DailyFinishRow.player_id), col(DailyFinishRow.rules), col(DailyFinishRow.monday)
_TOTALS = (
    select(*_WEEK_KEY, 7 * func.max(_MISSED) - func.sum(_SAVED))
    .where(DailyFinishRow.player_id == bindparam("player"), col(DailyFinishRow.is_public))
    .group_by(*_WEEK_KEY)
)
_IN_WEEK = and_(
    DailyFinishRow.rules == bindparam("rule_set"),
    col(DailyFinishRow.day).between(bindparam("first"), bindparam("last")),
)
_OF_WEEK = and_(WeekRow.rules == bindparam("rule_set"), WeekRow.monday == bindparam("first"))
_CLEAR_ALL = delete(WeekRow).filter_by(player_id=bindparam("player"))
_CLEAR_WEEK = _CLEAR_ALL.where(_OF_WEEK)
_ADD_UP_ALL = insert(WeekRow).from_select(["player_id", "rules", "monday", "total"], _TOTALS)
_ADD_UP_WEEK = insert(WeekRow).from_select(["player_id", "rules", "monday", "total"], _TOTALS.where(_IN_WEEK))

_LEADERS = (
    select(PlayerRow.id, PlayerRow.name)
    .join_from(WeekRow, PlayerRow)
    .where(_OF_WEEK, ~col(PlayerRow.hidden))
    .order_by(col(WeekRow.total), col(WeekRow.player_id))
    .limit(bindparam("count"))
)
_COUNT_AHEAD = select(func.count()).select_from(
    select(WeekRow.total)
    .where(_OF_WEEK, WeekRow.total < bindparam("own"), col(WeekRow.player_id).not_in(HIDDEN))
    .order_by(col(WeekRow.total))
    .limit(DEEPEST_RANK)
    .subquery()
)
_SCORES = select(*_DAILY["player_id", "day", "score", "aid", "is_programs"]).where(
    col(DailyFinishRow.player_id).in_(bindparam("players")), _IN_WEEK, COUNTS_IN_CLUBS
)


class Week(NamedTuple):
    rules: RuleSet
    monday: date

    @classmethod
    def of(cls, rules: RuleSet, day: date) -> Self:
        return cls(rules, dates.monday_of(day))

    @property
    def days(self) -> list[date]:
        return [self.monday + dates.DAY * later for later in range(7)]

    @property
    def sunday(self) -> date:
        return self.days[-1]

    @property
    def missed_day(self) -> int:
        return MISSED_DAY[self.rules.name]


class Score(NamedTuple):
    score: int
    aid: Aid
    is_programs: bool


@dataclass(frozen=True)
class Line:
    """One player's week."""

    player_id: str
    name: str
    scores: tuple[Score | None, ...]
    total: int
    rank: int | None = None  # None if it is not in the table, or lies past DEEPEST_RANK.

    @property
    def has_played(self) -> bool:
        return any(self.scores)

    @property
    def has_programs(self) -> bool:
        return any(day.is_programs for day in self.scores if day)


def add_up_week(records: Records, player: Player, week: Week) -> None:
    for statement in (_CLEAR_WEEK, _ADD_UP_WEEK):
        records.core.execute(statement, _values_of(week) | {"player": player.id})


def add_up_all(records: Records, player: Player) -> None:
    for statement in (_CLEAR_ALL, _ADD_UP_ALL):
        records.core.execute(statement, {"player": player.id})


def top(records: Records, week: Week, count: int) -> list[Line]:
    leaders = records.core.execute(_LEADERS, _values_of(week) | {"count": count})
    players = [Player(player_id, name, hidden=False) for player_id, name in leaders]
    return _ranked(lines(records, week, players, with_programs=False))


def among(records: Records, week: Week, members: Iterable[Player]) -> list[Line]:
    """A club's table."""
    shown = [member for member in members if not member.hidden]
    return _ranked(lines(records, week, shown, with_programs=True))


def line_of(records: Records, week: Week, player: Player) -> Line:
    """Their line in the public league, however far down."""
    [line] = lines(records, week, [player], with_programs=False)
    if player.hidden or not line.has_played:
        return line
    ahead = records.core.execute(_COUNT_AHEAD, _values_of(week) | {"own": line.total}).scalar_one()
    return replace(line, rank=ahead + 1 if ahead < DEEPEST_RANK else None)


def lines(records: Records, week: Week, players: Sequence[Player], *, with_programs: bool) -> list[Line]:
    scores: dict[str, list[Score | None]] = defaultdict(lambda: [None] * 7)
    rows = records.core.execute(_SCORES, _values_of(week) | {"players": [player.id for player in players]})
    for player_id, day, score, aid, is_programs in rows:
        if with_programs or not is_programs:
            scores[player_id][day.weekday()] = Score(score, Aid(aid), is_programs)
    return [_line(week, player, scores[player.id]) for player in players]


def _line(week: Week, player: Player, scores: list[Score | None]) -> Line:
    most = week.missed_day
    total = sum(min(day.score, most) if day else most for day in scores)
    return Line(player.id, player.name, tuple(scores), total)


def _ranked(unordered: list[Line]) -> list[Line]:
    ordered = sorted(unordered, key=lambda line: (line.total, not line.has_played))
    totals = [line.total for line in ordered]
    return [replace(line, rank=totals.index(line.total) + 1) for line in ordered]


def _values_of(week: Week) -> dict[str, object]:
    return {"rule_set": week.rules.name, "first": week.monday, "last": week.sunday}
