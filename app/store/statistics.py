"""A player's figures. A numbered game counts once, with its best finish that had no solver."""

from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from itertools import groupby

from sqlalchemy import Connection, select

from app.rules.rule_sets import RULE_SETS, RuleSet
from app.store import attempts
from app.store.players import Player
from app.store.tables import GAMES


@dataclass(frozen=True)
class Record:
    rules: RuleSet
    games: int
    scores: list[int]  # Of the games that have one, the oldest first.
    streak: int
    longest_streak: int

    @property
    def wins(self) -> int:
        return self.scores.count(self.rules.family.winning_score)

    @property
    def best(self) -> int | None:
        return min(self.scores, default=None)

    @property
    def histogram(self) -> Counter[int]:
        return Counter(self.scores)

    def trend(self, most_points: int) -> list[float]:
        """Average scores of consecutive runs of games."""
        points = min(most_points, len(self.scores))
        edges = [len(self.scores) * point // points for point in range(1, points + 1)]
        return [sum(self.scores[a:b]) / (b - a) for a, b in zip([0, *edges], edges, strict=False)]


def records(connection: Connection, player: Player) -> list[Record]:
    """One for each rule set that the player has played."""
    query = select(GAMES.c.rules, GAMES.c.best_score).where(
        GAMES.c.player_id == player.id, GAMES.c.begun_at.is_not(None), GAMES.c.deal.is_not(None)
    )
    results: defaultdict[str, list[int | None]] = defaultdict(list)
    for name, score in connection.execute(query.order_by(GAMES.c.begun_at)).all():
        results[name].append(score)
    return [
        _record(connection, player, rules, results[name])
        for name, rules in RULE_SETS.items()
        if name in results
    ]


def daily_streak(days_played: Collection[date], today: date) -> int:
    """Days in a row, up to today. Today breaks nothing until it is over."""
    day = today if today in days_played else today - timedelta(days=1)
    streak = 0
    while day - timedelta(days=streak) in days_played:
        streak += 1
    return streak


def _record(connection: Connection, player: Player, rules: RuleSet, results: list[int | None]) -> Record:
    wins = [score == rules.family.winning_score for score in results]
    if results[-1] is None and attempts.unfinished(connection, player, 1, rules):
        wins.pop()  # The game in hand has not been lost yet.
    runs = [len(list(run)) if won else 0 for won, run in groupby(wins)] or [0]
    scores = [score for score in results if score is not None]
    return Record(rules, len(results), scores, streak=runs[-1], longest_streak=max(runs))
