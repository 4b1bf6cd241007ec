"""Reads ratings: a game's, a player's, and the list."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlmodel import col, select

from app.engine.rule_set import RuleSet
from app.features.ratings.formula import SURE_AFTER, Form
from app.features.ratings.ledger import KIND, LATEST_FIRST
from app.features.ratings.rows import IS_UNCOUNTED, RatedGameRow, RatingRow
from app.platform.database.connection import Records
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.play.rows import IS_SEALED, GameRow
from app.play.store import SavedGame

LISTED = 50
LISTED_FOR = timedelta(days=30)

_GAMES_DRAWN = 100

Obstacle = Literal["too few games", "too long ago", "program's pace", "hidden"]


class Change(NamedTuple):
    """What one game did to a rating."""

    before: int
    form: Form  # After it.
    beat: float
    par: int


@dataclass(frozen=True)
class Rating:
    rules: RuleSet
    form: Form
    obstacle: Obstacle | None  # To a place on the list.
    history: list[int]  # Before each of the latest games, and after the last.


class Entry(NamedTuple):
    rank: int
    player_id: str
    name: str
    form: Form


def under_way(records: Records, player: Player | None, rules: RuleSet) -> SavedGame | None:
    """The player's rated game. A merge can leave two, and then the one that ends sooner comes first."""
    if player is None:
        return None
    rated = select(GameRow).where(IS_SEALED).filter_by(player_id=player.id, rules=rules.name, purpose=KIND)
    row = records.core.execute(rated.order_by(col(GameRow.deadline)).limit(1)).first()
    return SavedGame.of(row) if row else None


def changes(records: Records, game_ids: Collection[str]) -> dict[str, Change]:
    """Of those games that have been counted, by their ids."""
    counted = select(RatedGameRow).where(col(RatedGameRow.game_id).in_(game_ids), ~IS_UNCOUNTED)
    return {
        row.game_id: Change(row.rating_before, Form(row.games, row.average), row.beat, row.par)
        for row in records.core.execute(counted)
    }


def rating_of(records: Records, player: Player | None, rules: RuleSet, now: datetime) -> Rating | None:
    row = records.get(RatingRow, (player.id, rules.name)) if player else None
    if not (player and row):
        return None
    form = Form(row.games, row.average)
    obstacles: dict[Obstacle, bool] = {
        "hidden": player.hidden,
        "too few games": form.is_provisional,
        "program's pace": row.is_programs,
        "too long ago": row.played_at < now - LISTED_FOR,
    }
    counted = select(RatedGameRow).filter_by(player_id=player.id, rules=rules.name).where(~IS_UNCOUNTED)
    latest = records.core.execute(counted.order_by(*LATEST_FIRST).limit(_GAMES_DRAWN)).all()
    history = [*(game.rating_before for game in reversed(latest)), form.rating]
    return Rating(rules, form, next((name for name, holds in obstacles.items() if holds), None), history)


def top(records: Records, rules: RuleSet, now: datetime) -> list[Entry]:
    """Equal ratings share a rank."""
    query = (
        select(RatingRow, PlayerRow.name)
        .join(PlayerRow)
        .where(RatingRow.rules == rules.name, RatingRow.games >= SURE_AFTER)
        .where(RatingRow.played_at >= now - LISTED_FOR, ~col(RatingRow.is_programs), ~col(PlayerRow.hidden))
        .order_by(col(RatingRow.average).desc(), RatingRow.player_id)
    )
    entries: list[Entry] = []
    for place, (row, name) in enumerate(records.exec(query.limit(LISTED)), 1):
        form = Form(row.games, row.average)
        is_tied = entries and entries[-1].form.rating == form.rating
        entries.append(Entry(entries[-1].rank if is_tied else place, row.player_id, name, form))
    return entries
