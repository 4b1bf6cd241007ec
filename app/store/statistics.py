"""A player's figures. A numbered game counts once, with its best finish that had no solver."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from sqlalchemy import Connection, and_, bindparam, func, select

from app.rules.rule_sets import RULE_SETS, RuleSet
from app.store.players import Player
from app.store.tables import GAMES

_DAY = timedelta(days=1)

_COUNTED = and_(
    GAMES.c.player_id == bindparam("player"),
    GAMES.c.rules == bindparam("rules"),
    GAMES.c.begun_at.is_not(None),
    GAMES.c.deal.is_not(None),
)
_IN_HAND = (
    select(and_(GAMES.c.finish_id.is_(None), ~GAMES.c.superseded))
    .where(_COUNTED)
    .order_by(GAMES.c.begun_at.desc())
    .limit(1)
)

# A history comes as one string with a character for each game, since thousands of rows are slow to fetch.
_NO_SCORE = 60
_FIRST_CHARACTER = ord("0")
_FROM_CHARACTERS = bytes((code - _FIRST_CHARACTER) % 256 for code in range(256))
_CODES = (
    select((func.coalesce(GAMES.c.best_score, _NO_SCORE) + _FIRST_CHARACTER).label("code"))
    .where(_COUNTED)
    .order_by(GAMES.c.begun_at)
    .subquery()
)
_HISTORY = {
    "sqlite": select(func.aggregate_strings(func.char(_CODES.c.code), "")),
    "postgresql": select(func.aggregate_strings(func.chr(_CODES.c.code), "")),
}


@dataclass(frozen=True)
class Record:
    rules: RuleSet
    games: int
    scores: list[int]  # Of the games that have one, the oldest first.
    streak: int
    longest_streak: int

    @property
    def wins(self) -> int:
        return self.histogram[self.rules.family.winning_score]

    @property
    def best(self) -> int | None:
        return min(self.histogram, default=None)

    @cached_property
    def histogram(self) -> Counter[int]:
        return Counter(self.scores)

    def trend(self, most_points: int) -> list[float]:
        """Average scores of consecutive runs of games."""
        points = min(most_points, len(self.scores))
        edges = [len(self.scores) * point // points for point in range(1, points + 1)]
        return [sum(self.scores[a:b]) / (b - a) for a, b in zip([0, *edges], edges, strict=False)]


def records(connection: Connection, player: Player) -> list[Record]:
    """One for each rule set that the player has played."""
    found = (_record(connection, player, rules) for rules in RULE_SETS.values())
    return [record for record in found if record]


def daily_streak(days_played: Collection[date], today: date) -> int:
    """Days in a row, up to today. Today breaks nothing until it is over."""
    day = last = today if today in days_played else today - _DAY
    while day in days_played:
        day -= _DAY
    return (last - day).days


def _record(connection: Connection, player: Player, rules: RuleSet) -> Record | None:
    whose = {"player": player.id, "rules": rules.name}
    history = connection.scalar(_HISTORY[connection.dialect.name], whose)
    if history is None:
        return None
    results: bytes = history.encode().translate(_FROM_CHARACTERS)
    # The game in hand has not been lost yet.
    decided = results[:-1] if results[-1] == _NO_SCORE and connection.scalar(_IN_HAND, whose) else results
    win = bytes([rules.family.winning_score])
    return Record(
        rules,
        games=len(results),
        scores=list(results.replace(bytes([_NO_SCORE]), b"")),
        streak=len(decided) - len(decided.rstrip(win)),
        longest_streak=max(map(len, re.findall(re.escape(win) + b"+", decided)), default=0),
    )
