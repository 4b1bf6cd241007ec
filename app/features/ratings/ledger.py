"""Writes ratings. A game is entered as it ends, and counted once the crowd has played its cards.

Each function expects its player's lock.
"""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from sqlalchemy import Column
from sqlmodel import col, select

from app.engine.coaching.crowd import CROWD_VERSION
from app.engine.purpose import Purpose
from app.engine.rule_set import RuleSet
from app.features.ratings import uptime
from app.features.ratings.formula import SURE_AFTER, Form, share_beaten
from app.features.ratings.rows import IN_ORDER, KIND, RatedGameRow, RatingRow, latest_games
from app.platform.database import batches
from app.platform.database.connection import Records
from app.platform.database.rows import new_id
from app.play.finishes import is_too_fast
from app.play.players.handover import Merge
from app.play.players.store import Player
from app.play.saved_game import SavedGame


def purpose_for(records: Records, player: Player, rules: RuleSet, now: datetime) -> Purpose:
    """The purpose of the player's next rated game. It names the rating's history that the game counts in."""
    rating = records.get(RatingRow, (player.id, rules.name))
    if rating is None:
        new = {"played_at": now, "is_too_fast": False, "history": new_id(), **Form()._asdict()}
        records.add(rating := RatingRow(player_id=player.id, rules=rules.name, **new))
    return Purpose(KIND, rating.history)


def enter(records: Records, player: Player, game: SavedGame) -> None:
    if game.purpose.kind != KIND or not (game.begun_at and game.ended_at):
        return
    if game.ran_out_of_time and uptime.was_down(records, game.begun_at, game.ended_at):
        return
    row = RatedGameRow(
        game_id=game.id,
        player_id=player.id,
        rules=game.deal.rules.name,
        ended_at=game.ended_at,
        score=game.outcome.score,
        is_too_fast=is_too_fast(len(game.moves), game.milliseconds_at(game.ended_at)),
        history=game.purpose.subject,
    )
    records.insert(row)


def count(records: Records, game_id: str, crowd: tuple[Sequence[int], int] | None) -> None:
    """Adds a game to its rating. `crowd` is the crowd's scores and par, unless the game has them already."""
    game = records.get(RatedGameRow, game_id)
    if game is None or game.games is not None:
        return
    rating = records.get(RatingRow, (game.player_id, game.rules))
    if rating is None or rating.history != game.history:  # A merge has ended its history.
        records.delete(game)
        return
    if crowd:
        scores, game.par = crowd
        game.crowd_version, game.crowd_scores = CROWD_VERSION, " ".join(map(str, scores))
        game.beat = share_beaten(game.score, scores)
    assert game.beat is not None, "a game is scored before it is counted"
    game.rating_before = rating.form.rating
    game.games, game.average = rating.games, rating.average = rating.form.after(game.beat)
    rating.played_at = max(rating.played_at, game.ended_at)
    rating.is_too_fast = any(each.is_too_fast for each in records.exec(latest_games(rating, SURE_AFTER)))


def longer(*ratings: RatingRow) -> RatingRow:
    """The one that goes on after a merge. To add them up would let a player merge only their best games."""
    return max(ratings, key=lambda rating: (rating.games, rating.played_at))


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    for theirs in records.exec(select(RatingRow).where(column == merge.source)).all():
        own = records.get(RatingRow, (merge.target, theirs.rules)) or theirs
        records.merge(RatingRow.model_validate(longer(own, theirs), update={"player_id": merge.target}))
        records.delete(theirs)
    records.flush()


def exported(records: Records, player: Player) -> Iterator[dict[str, object]]:
    theirs = select(RatedGameRow).filter_by(player_id=player.id).order_by(col(RatedGameRow.rules), *IN_ORDER)
    with records.exec(theirs.execution_options(yield_per=batches.ROWS_AT_A_TIME)) as rows:
        for row in rows:
            yield {
                "game": row.game_id,
                "rules": row.rules,
                "ended_at": row.ended_at,
                "score": row.score,
                "crowd_version": row.crowd_version,
                "par": row.par,
                "beat": row.beat,
                "rating": None if row.average is None else round(row.average),
            }
