"""The weekly league, for everyone or for a club.

Totals are kept in order as games end, so that a page reads the days of only those players whom it shows.
Only `count_week` changes a week's scores, and it leaves a final week alone.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from typing import Any, NamedTuple, Self

from sqlalchemy import Column, inspect
from sqlmodel import and_, bindparam, col, delete, func, insert, select

from app.engine.rule_set import RuleSet
from app.features.boards.store import DEEPEST_RANK
from app.features.daily import dates
from app.features.daily.dates import day_of
from app.features.daily.rows import DailyFinishRow
from app.features.daily.store import ARE_FIRSTS, COUNTS_IN_CLUBS, first_finish
from app.features.league.rows import LeagueDayRow, WeekRow
from app.games.rule_sets import classic_rule_sets
from app.platform.database.connection import Records, upsert
from app.play.aid import USUAL_BOARD, Aid
from app.play.finishes import Finish
from app.play.players import handover
from app.play.players.handover import Merge
from app.play.players.rows import PlayerRow
from app.play.players.store import HIDDEN, Player

# A day without a score counts as this score, and so does any day with a worse one.
MISSED_DAY = {"accordion": 20, "five-piles": 40}
VIEWS = (USUAL_BOARD, Aid.NONE)  # Each view of the league is named by the most aid that it allows.

_DAILY, _DAYS = inspect(DailyFinishRow).c, inspect(LeagueDayRow).c
_IN_WEEK = and_(
    _DAYS.rules == bindparam("rule_set"), _DAYS.day.between(bindparam("first"), bindparam("last"))
)
_OF_WEEK = and_(WeekRow.rules == bindparam("rule_set"), WeekRow.monday == bindparam("first"))
_OF_VIEW = and_(_OF_WEEK, WeekRow.most_aid == bindparam("view"))

_CLEAR_DAYS = delete(LeagueDayRow).where(_DAYS.entrant == bindparam("player"), _IN_WEEK)
_COPY_DAYS = insert(LeagueDayRow).from_select(
    ["entrant", "player_id", "rules", "day", "score", "aid", "is_too_fast"],
    select(
        _DAILY.player_id.label("entrant"),
        *_DAILY["player_id", "rules", "day", "score", "aid", "is_too_fast"],
    ).where(ARE_FIRSTS, COUNTS_IN_CLUBS),
)
_CLEAR_TOTAL = delete(WeekRow).filter_by(player_id=bindparam("player")).where(_OF_WEEK)
_INSERT_TOTAL = insert(WeekRow)

_LEADERS = (
    select(PlayerRow.id, PlayerRow.name)
    .join_from(WeekRow, PlayerRow)
    .where(_OF_VIEW, ~col(PlayerRow.hidden))
    .order_by(col(WeekRow.total), col(WeekRow.player_id))
    .limit(bindparam("count"))
)
_COUNT_AHEAD = select(func.count()).select_from(
    select(WeekRow.total)
    .where(_OF_VIEW, WeekRow.total < bindparam("own"), col(WeekRow.player_id).not_in(HIDDEN))
    .order_by(col(WeekRow.total))
    .limit(DEEPEST_RANK)
    .subquery()
)
_SCORES = select(*_DAYS["entrant", "day", "score", "aid", "is_too_fast"]).where(
    _DAYS.entrant.in_(bindparam("entrants")), _IN_WEEK
)
_BROUGHT = select(WeekRow.player_id, WeekRow.entrant).where(
    col(WeekRow.player_id).in_(bindparam("players")), _OF_VIEW
)


class Week(NamedTuple):
    rules: RuleSet
    monday: date
    most_aid: Aid = USUAL_BOARD  # The view in which it is read.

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

    def is_final(self, now: datetime) -> bool:
        """Its Sunday is over everywhere, so its winner is named."""
        return dates.oldest_day(now) > self.sunday


class Entry(NamedTuple):
    """Days that count for a player: their own, or in a final week those of one who has merged into them."""

    player: Player
    entrant: str


class Score(NamedTuple):
    score: int
    aid: Aid
    is_too_fast: bool


@dataclass(frozen=True)
class Scorecard:
    """One player's week."""

    player_id: str
    name: str
    scores: tuple[Score | None, ...]
    total: int
    points: int  # How far the total is below that of a week with no score.
    left_out: tuple[Score | None, ...]  # The days that had more aid than this view allows.
    rank: int | None = None  # None if it is not in the table, or lies past DEEPEST_RANK.

    @property
    def has_played(self) -> bool:
        return any(self.scores)

    @property
    def has_fast_games(self) -> bool:
        return any(day.is_too_fast for day in self.scores if day)


def enter(records: Records, finish: Finish, zone: tzinfo) -> None:
    """Counts a player's first finish of a daily deal, once `daily` has recorded it."""
    day = day_of(finish.game)
    first = first_finish(records, finish.player_id, finish.rules, day) if day else None
    if first and first.finish_id == finish.id:
        count_week(records, finish.player_id, Week.of(finish.rules, first.day), finish.finished_at)


def count_week(records: Records, player_id: str, week: Week, now: datetime) -> None:
    """Works out the player's days and totals afresh from their daily finishes, unless the week is final."""
    if week.is_final(now):
        return
    for statement in (_CLEAR_DAYS, _COPY_DAYS, _CLEAR_TOTAL):
        records.exec(statement, params=_values_of(week) | {"player": player_id})
    scores = _scores(records, week, [player_id], False)[player_id]
    if any(scores):
        player = Player(player_id, "", hidden=False)
        key = {"player_id": player_id, "rules": week.rules.name, "monday": week.monday}
        totals = {view: _scorecard(week._replace(most_aid=view), player, scores).total for view in VIEWS}
        records.exec(
            _INSERT_TOTAL,
            params=[key | {"most_aid": view.value, "total": total} for view, total in totals.items()],
        )


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    """Hands over a batch of totals. A final week keeps the better of two, since joining days could win it."""
    new = upsert(records.dialect, WeekRow)
    offered = {name: new.excluded[name] for name in ("total", "entrant")}
    keep_better = new.on_conflict_do_update(
        index_elements=inspect(WeekRow).primary_key, set_=offered, where=offered["total"] < WeekRow.total
    )
    theirs = [
        row._asdict() | {"player_id": merge.target, "entrant": row.entrant or merge.source}
        for row in handover.take_some(records, column, merge)
    ]
    records.exec(keep_better, params=theirs)


def join_open_weeks(records: Records, merge: Merge) -> None:
    """In weeks that are not yet final, the days of both make one scorecard."""
    open_days = dates.oldest_day(merge.at), dates.newest_day(merge.at)
    for week in {Week.of(rules, day) for rules in classic_rule_sets() for day in open_days}:
        count_week(records, merge.source, week, merge.at)
        count_week(records, merge.target, week, merge.at)


def top(records: Records, week: Week, count: int) -> list[Scorecard]:
    leaders = records.exec(_LEADERS, params=_view_of(week) | {"count": count})
    players = [Player(player_id, name, hidden=False) for player_id, name in leaders]
    return _ranked(scorecards(records, week, entries_of(records, week, players), with_fast_games=False))


def among(records: Records, week: Week, entries: Iterable[Entry]) -> list[Scorecard]:
    """A club's table."""
    shown = [entry for entry in entries if not entry.player.hidden]
    return _ranked(scorecards(records, week, shown, with_fast_games=True))


def scorecard_of(records: Records, week: Week, player: Player) -> Scorecard:
    """Their scorecard in the public league, however far down."""
    [scorecard] = scorecards(records, week, entries_of(records, week, [player]), with_fast_games=False)
    if player.hidden or not scorecard.has_played:
        return scorecard
    ahead = records.exec(_COUNT_AHEAD, params=_view_of(week) | {"own": scorecard.total}).one()
    return replace(scorecard, rank=ahead + 1 if ahead < DEEPEST_RANK else None)


def entries_of(records: Records, week: Week, players: Sequence[Player]) -> list[Entry]:
    """The entries by which they stand in the public league."""
    whose = _view_of(week) | {"players": [player.id for player in players]}
    brought = dict(records.exec(_BROUGHT, params=whose).all())
    return [Entry(player, brought.get(player.id) or player.id) for player in players]


def scorecards(
    records: Records, week: Week, entries: Sequence[Entry], *, with_fast_games: bool
) -> list[Scorecard]:
    """Each player's best scorecard among those entries."""
    scores = _scores(records, week, [entry.entrant for entry in entries], with_fast_games)
    best: dict[str, Scorecard] = {}
    for player, entrant in entries:
        scorecard = _scorecard(week, player, scores[entrant])
        best[player.id] = min(best.get(player.id, scorecard), scorecard, key=_merit)
    return list(best.values())


def _scores(
    records: Records, week: Week, entrants: list[str], with_fast_games: bool
) -> dict[str, list[Score | None]]:
    scores: dict[str, list[Score | None]] = defaultdict(lambda: [None] * 7)
    rows = records.exec(_SCORES, params=_values_of(week) | {"entrants": entrants})
    for entrant, day, score, aid, is_too_fast in rows:
        if with_fast_games or not is_too_fast:
            scores[entrant][day.weekday()] = Score(score, Aid(aid), is_too_fast)
    return scores


def _merit(scorecard: Scorecard) -> tuple[int, bool]:
    return scorecard.total, not scorecard.has_played


def _scorecard(week: Week, player: Player, scores: list[Score | None]) -> Scorecard:
    left_out = tuple(day if day and day.aid > week.most_aid else None for day in scores)
    scores = [day if day and day.aid <= week.most_aid else None for day in scores]
    most = week.missed_day
    total = sum(min(day.score, most) if day else most for day in scores)
    return Scorecard(player.id, player.name, tuple(scores), total, most * len(scores) - total, left_out)


def _ranked(unordered: list[Scorecard]) -> list[Scorecard]:
    ordered = sorted(unordered, key=_merit)
    totals = [scorecard.total for scorecard in ordered]
    return [replace(scorecard, rank=totals.index(scorecard.total) + 1) for scorecard in ordered]


def _values_of(week: Week) -> dict[str, object]:
    return {"rule_set": week.rules.name, "first": week.monday, "last": week.sunday}


def _view_of(week: Week) -> dict[str, object]:
    return _values_of(week) | {"view": week.most_aid.value}
