"""A player's figures. A ranked game counts once, with its best finish."""

from collections import Counter
from dataclasses import dataclass

from sqlmodel import Float, and_, bindparam, cast, col, func, select

from app.engine.rule_set import RuleSet
from app.features.statistics.milestones import Record, record_of
from app.games.rule_sets import RULE_SETS
from app.platform.database.connection import Records
from app.play import purposes
from app.play.aid import Aid
from app.play.players.store import Player
from app.play.rows import FinishRow, GameRow

TREND_POINTS = 20
TREND_GAMES = 200


_SCORE, _BEGUN = col(GameRow.best_score), col(GameRow.begun_at)
_COUNTED = and_(
    GameRow.player_id == bindparam("player"), _BEGUN.is_not(None), col(GameRow.purpose).in_(purposes.RANKED)
)
_COUNTS = select(GameRow.rules, _SCORE, func.count()).where(_COUNTED).group_by(GameRow.rules, _SCORE)
_LATEST = (
    select(_SCORE, _BEGUN)
    .where(_COUNTED, GameRow.rules == bindparam("rules"), _SCORE.is_not(None))
    .order_by(_BEGUN.desc())
    .limit(TREND_GAMES)
    .subquery()
)
_RUNS = select(
    _LATEST.c.best_score, func.ntile(TREND_POINTS).over(order_by=_LATEST.c.begun_at).label("run")
).subquery()
_TREND = select(cast(func.avg(_RUNS.c.best_score), Float)).group_by(_RUNS.c.run).order_by(_RUNS.c.run)
_UNAIDED_WINS = (
    select(func.count())
    .select_from(FinishRow)
    .filter_by(
        player_id=bindparam("player"), rules=bindparam("rules"), aid=Aid.NONE.value, score=bindparam("win")
    )
    .where(col(FinishRow.deal).is_not(None))
)


@dataclass(frozen=True)
class Figures:
    rules: RuleSet
    games: int
    histogram: Counter[int]  # Of the games that have a score.
    trend: list[float]  # Average scores of consecutive runs of the latest games, the oldest first.
    unaided_wins: int
    record: Record

    @property
    def wins(self) -> int:
        return self.histogram[self.rules.family.winning_score]

    @property
    def best(self) -> int | None:
        return min(self.histogram, default=None)


def figures(records: Records, player: Player) -> list[Figures]:
    """The player's figures for each rule set that they have played."""
    counts = records.exec(_COUNTS, params={"player": player.id}).all()
    found = []
    for name, rules in RULE_SETS.items():
        if games := {score: count for played, score, count in counts if played == name}:
            histogram = Counter({score: count for score, count in games.items() if score is not None})
            trend = records.exec(_TREND, params={"player": player.id, "rules": name}).all()
            whose = {"player": player.id, "rules": name, "win": rules.family.winning_score}
            unaided, record = (
                records.exec(_UNAIDED_WINS, params=whose).one(),
                record_of(records, player.id, rules),
            )
            found.append(Figures(rules, sum(games.values()), histogram, list(trend), unaided, record))
    return found


def best_scores(records: Records, player: Player | None, kind: str) -> dict[str, int]:
    """The player's best score for each subject of that purpose, such as each rung of the ladder."""
    if player is None:
        return {}
    query = select(GameRow.subject, func.min(_SCORE)).where(_SCORE.is_not(None)).group_by(GameRow.subject)
    rows = records.exec(query.where(GameRow.player_id == player.id, GameRow.purpose == kind))
    return {subject: score for subject, score in rows if score is not None}
