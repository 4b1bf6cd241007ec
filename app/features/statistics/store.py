"""A player's figures. A ranked game counts once, with its best finish."""

from collections import Counter
from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from statistics import fmean

from sqlmodel import and_, bindparam, col, func, select

from app.engine.rule_set import RuleSet
from app.features.statistics.milestones import Record, record_of
from app.games.rule_sets import RULE_SETS
from app.platform.database.connection import Records
from app.play import purposes
from app.play.players.store import Player
from app.play.rows import GameRow

TREND_POINTS = 20
TREND_GAMES = 200


_SCORE, _BEGUN = col(GameRow.best_score), col(GameRow.begun_at)
_COUNTED = and_(
    GameRow.player_id == bindparam("player"), _BEGUN.is_not(None), col(GameRow.purpose).in_(purposes.RANKED)
)
_COUNTS = select(GameRow.rules, _SCORE, func.count()).where(_COUNTED).group_by(GameRow.rules, _SCORE)
_SCORES = select(_SCORE).where(_COUNTED, GameRow.rules == bindparam("rules"), _SCORE.is_not(None))
_LATEST = _SCORES.order_by(_BEGUN.desc()).limit(TREND_GAMES)


@dataclass(frozen=True)
class Figures:
    rules: RuleSet
    games: int
    histogram: Counter[int]  # Of the games that have a score.
    trend: list[float]  # Average scores of consecutive runs of the latest games, the oldest first.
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
            latest = records.exec(_LATEST, params={"player": player.id, "rules": name}).all()
            trend = _averages([score for score in reversed(latest) if score is not None])
            record = record_of(records, player.id, rules)
            found.append(Figures(rules, sum(games.values()), histogram, trend, record))
    return found


def _averages(scores: list[int]) -> list[float]:
    """Splits the scores into runs of nearly equal length, and gives the average of each."""
    ends = sorted({ceil(len(scores) * run / TREND_POINTS) for run in range(TREND_POINTS + 1)})
    return [fmean(scores[start:end]) for start, end in pairwise(ends)]
