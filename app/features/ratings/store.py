"""Reads ratings: a game's, a player's, and the list."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, NamedTuple

from sqlmodel import col, select

from app.engine.rule_set import RuleSet
from app.features.ratings.formula import SURE_AFTER, Form
from app.features.ratings.ledger import longer
from app.features.ratings.rows import KIND, RatedGameRow, RatingRow, latest_games
from app.platform.database.connection import Records
from app.play.players.rows import PlayerRow
from app.play.players.store import Player
from app.play.rows import IS_SEALED, GameRow
from app.play.saved_game import SavedGame

LISTED = 50
LISTED_FOR = timedelta(days=30)

_GAMES_DRAWN = 100

Obstacle = Literal["too few games", "too long ago", "too fast", "hidden"]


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
    row = records.exec(rated.order_by(col(GameRow.deadline)).limit(1)).first()
    return SavedGame.of(row) if row else None


def changes(records: Records, game_ids: Collection[str]) -> dict[str, Change | None]:
    """By the game's id: None if it is yet to be counted. A game that does not count is left out."""
    rows = records.exec(select(RatedGameRow).where(col(RatedGameRow.game_id).in_(game_ids)))
    return {row.game_id: _change(row) for row in rows}


def _change(row: RatedGameRow) -> Change | None:
    if row.games is None or row.average is None:
        return None
    return Change(row.rating_before or 0, Form(row.games, row.average), row.beat or 0, row.par or 0)


def kept_in_merge(records: Records, one: Player, other: Player) -> list[RatingRow]:
    """Where both players have a rating, the one that would go on after their merge."""
    own = records.exec(select(RatingRow).filter_by(player_id=one.id).order_by(RatingRow.rules)).all()
    return [longer(row, rival) for row in own if (rival := records.get(RatingRow, (other.id, row.rules)))]


def rating_of(records: Records, player: Player | None, rules: RuleSet, now: datetime) -> Rating | None:
    row = records.get(RatingRow, (player.id, rules.name)) if player else None
    if not (player and row and row.games):
        return None
    obstacles: dict[Obstacle, bool] = {
        "hidden": player.hidden,
        "too few games": row.form.is_provisional,
        "too fast": row.is_too_fast,
        "too long ago": row.played_at < now - LISTED_FOR,
    }
    latest = records.exec(latest_games(row, _GAMES_DRAWN)).all()
    history = [*(game.rating_before or 0 for game in reversed(latest)), row.form.rating]
    obstacle = next((name for name, holds in obstacles.items() if holds), None)
    return Rating(rules, row.form, obstacle, history)


def top(records: Records, rules: RuleSet, now: datetime) -> list[Entry]:
    """Equal ratings share a rank."""
    query = (
        select(RatingRow, PlayerRow.name)
        .join(PlayerRow)
        .where(RatingRow.rules == rules.name, RatingRow.games >= SURE_AFTER)
        .where(RatingRow.played_at >= now - LISTED_FOR, ~col(RatingRow.is_too_fast), ~col(PlayerRow.hidden))
        .order_by(col(RatingRow.average).desc(), RatingRow.player_id)
    )
    listed = [(row.player_id, name, row.form) for row, name in records.exec(query.limit(LISTED))]
    ratings = [form.rating for _, _, form in listed]
    return [Entry(ratings.index(form.rating) + 1, player_id, name, form) for player_id, name, form in listed]
