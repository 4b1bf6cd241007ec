"""Writes ratings. A game is entered as it ends, scored when the crowd has played, and then counted.

Games count in the order in which they ended. One that turns up late, or with a merge, has all after it
counted again, a batch at a time. Each function expects its player's lock.
"""

from collections.abc import Iterator, Sequence
from typing import Any

from sqlalchemy import Column
from sqlmodel import bindparam, col, select, tuple_, update

from app.engine.coaching.crowd import CROWD_VERSION
from app.features.ratings.formula import SURE_AFTER, Form, share_beaten
from app.features.ratings.rows import IS_UNCOUNTED, UNCOUNTED_IN_ORDER, RatedGameRow, RatingRow
from app.games.rule_sets import classic_rule_sets
from app.platform.database import batches
from app.platform.database.connection import Records, upsert
from app.play.aid import is_programs
from app.play.players import handover
from app.play.players.handover import Merge
from app.play.players.store import Player
from app.play.store import SavedGame

KIND = "rated"

IN_ORDER = col(RatedGameRow.ended_at), col(RatedGameRow.game_id)
LATEST_FIRST = tuple(column.desc() for column in IN_ORDER)

_CHANGE = update(RatedGameRow).filter_by(game_id=bindparam("game"))


def enter(records: Records, player: Player, game: SavedGame) -> None:
    if game.purpose.kind == KIND and game.ended_at:
        row = RatedGameRow(
            game_id=game.id,
            player_id=player.id,
            rules=game.deal.rules.name,
            ended_at=game.ended_at,
            score=game.outcome.score,
            is_programs=is_programs(len(game.moves), game.milliseconds_at(game.ended_at)),
        )
        records.insert(row)


def score(records: Records, row: RatedGameRow, crowd: Sequence[int], par: int) -> None:
    """Keeps what the game was scored against. It is never scored again."""
    scored = {
        "crowd_version": CROWD_VERSION,
        "crowd_scores": " ".join(map(str, crowd)),
        "par": par,
        "beat": share_beaten(row.score, crowd),
    }
    records.core.execute(_CHANGE.filter_by(beat=None), {"game": row.game_id} | scored)


def count(records: Records, player_id: str, rules: str) -> None:
    """Counts a batch of games, from the first that is not counted."""
    theirs = select(RatedGameRow).filter_by(player_id=player_id, rules=rules)
    first = records.core.execute(theirs.where(IS_UNCOUNTED).order_by(*UNCOUNTED_IN_ORDER).limit(1)).first()
    if first is None or first.beat is None:
        return
    is_earlier = tuple_(*IN_ORDER) < (first.ended_at, first.game_id)
    previous = records.core.execute(theirs.where(is_earlier).order_by(*LATEST_FIRST).limit(1)).first()
    onwards = theirs.where(tuple_(*IN_ORDER) >= (first.ended_at, first.game_id)).order_by(*IN_ORDER)
    form, last = Form(previous.games, previous.average) if previous else Form(), first
    changes: list[dict[str, object]] = []
    for row in records.core.execute(onwards.limit(batches.ROWS_AT_A_TIME + 1)).all():
        if row.beat is None or len(changes) == batches.ROWS_AT_A_TIME:
            records.core.execute(_CHANGE, {"game": row.game_id, "games": None})  # The next batch starts here.
            break
        before, form, last = form.rating, form.after(row.beat), row
        changes.append({"game": row.game_id, "rating_before": before, **form._asdict()})
    records.core.execute(_CHANGE, changes)
    latest = theirs.where(tuple_(*IN_ORDER) <= (last.ended_at, last.game_id)).order_by(*LATEST_FIRST)
    is_fast = any(row.is_programs for row in records.core.execute(latest.limit(SURE_AFTER)).all())
    standing = {"played_at": last.ended_at, "is_programs": is_fast, **form._asdict()}
    # A count that is going over old games again has yet to catch up with the rating.
    keep = upsert(records.dialect, RatingRow).values(player_id=player_id, rules=rules, **standing)
    is_no_older = col(RatingRow.games) <= form.games
    records.exec(
        keep.on_conflict_do_update(index_elements=["player_id", "rules"], set_=standing, where=is_no_older)
    )


def hand_over(records: Records, column: Column[Any], merge: Merge) -> None:
    """Every game of both players counts, as if one player had played them all."""
    if keys := handover.move_some(records, column, merge):
        records.core.execute(_CHANGE, [{"game": key.game_id, "games": None} for key in keys])


def count_after_merge(records: Records, merge: Merge) -> None:
    """The caretaker does the rest of a long history."""
    for rules in classic_rule_sets():
        count(records, merge.target, rules.name)


def exported(records: Records, player: Player) -> Iterator[dict[str, object]]:
    theirs = select(RatedGameRow).filter_by(player_id=player.id).order_by(RatedGameRow.rules, *IN_ORDER)
    with records.core.execute(theirs.execution_options(yield_per=batches.ROWS_AT_A_TIME)) as rows:
        for row in rows:
            yield {
                "game": row.game_id,
                "rules": row.rules,
                "ended_at": row.ended_at,
                "score": row.score,
                "crowd_version": row.crowd_version,
                "par": row.par,
                "beat": row.beat,
                "rating": Form(row.games, row.average).rating if row.games else None,
            }
