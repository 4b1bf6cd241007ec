"""Makes two players one. A merge too large for one transaction keeps both out until it is over."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Column, ColumnElement, PrimaryKeyConstraint, UniqueConstraint
from sqlalchemy.orm import aliased
from sqlmodel import and_, col, delete, exists, func, or_, select, update

from app.store import batches, hindsight, players, standings
from app.store.belongings import all_belongings, player_columns
from app.store.database import Records
from app.store.players import Player
from app.store.rows.games import FinishRow, GameRow
from app.store.rows.players import DeviceRow, PlayerRow, TransferRow


def begin(records: Records, first: PlayerRow, second: PlayerRow, name: str, now: datetime) -> str:
    """Both must be locked. Gives the id of the one who goes, which is the second unless that is more work."""
    goes, stays = (first, second) if _size(records, first) < _size(records, second) else (second, first)
    shared: dict[str, Any] = {"name": name, "hidden": goes.hidden or stays.hidden}
    rows = update(PlayerRow).values(**shared, created_at=min(goes.created_at, stays.created_at))
    records.exec(rows.filter_by(id=goes.id).values(merging_with=stays.id, left_at=now))
    records.exec(rows.filter_by(id=stays.id).values(merging_with=goes.id))
    for way_in in (DeviceRow, TransferRow):
        records.exec(update(way_in).filter_by(player_id=goes.id).values(player_id=stays.id))
    source, target = (replace(Player.of(row), **shared) for row in (goes, stays))
    for belonging in all_belongings():
        if belonging.before_merge:
            belonging.before_merge(records, source, target)
    step(records, source, target)
    return source.id


def step(records: Records, source: Player, target: Player) -> bool:
    # Games come last, so that all that refers to a finish is the target's by the time its aid is judged.
    for column in player_columns():
        if column.table.name in ("games", "finishes"):
            continue
        if _hand_over_rows(records, column, source, target) == batches.ROWS_AT_A_TIME:
            return False
    if _hand_over_games(records, source, target) == batches.GAMES_AT_A_TIME:
        return False
    players.erase(records, source)
    records.exec(update(PlayerRow).filter_by(id=target.id).values(merging_with=None))
    for belonging in all_belongings():
        if belonging.refresh:
            belonging.refresh(records, target)
    return True


def bring_forward(records: Records, game_id: str, now: datetime) -> None:
    """Of two games of one deal, makes this the one that the deal's address opens."""
    records.exec(update(GameRow).filter_by(id=game_id).values(touched_at=now))


def _size(records: Records, player: PlayerRow) -> int:
    games = records.exec(select(func.count()).where(GameRow.player_id == player.id)).one()
    return games // batches.GAMES_AT_A_TIME


def _hand_over_rows(records: Records, column: Column[Any], source: Player, target: Player) -> int:
    table = column.table
    rows = batches.some_rows(records, column, source.id, batches.ROWS_AT_A_TIME)
    if not rows:
        return 0
    if table.name == "standings":
        offered = [row | {"player_id": target.id} for row in rows]
        records.core.execute(standings.upsert_if_better(records.dialect), offered)
        batches.remove(records, table, rows)
        return len(rows)
    keys, has_key = batches.keys_of(table, rows), batches.has_key(table)
    if clashes := list(_clashes(column, target)):
        records.core.execute(delete(table).where(has_key, or_(*clashes)), keys)
    records.core.execute(update(table).where(has_key).values({column: target.id}), keys)
    if table.name == "helps":
        hindsight.share_help(records, target, {row["cards"] for row in rows})
    return len(rows)


def _clashes(column: Column[Any], target: Player) -> Iterator[ColumnElement[bool]]:
    """For each unique key that holds the column: whether the target has such a row already."""
    table, theirs = column.table, column.table.alias()
    keys = [
        key.columns for key in table.constraints if isinstance(key, PrimaryKeyConstraint | UniqueConstraint)
    ]
    for key in keys + [index.columns for index in table.indexes if index.unique]:
        if column.name in key:
            same = (theirs.c[part.name] == (target.id if part is column else part) for part in key)
            yield exists().where(*same)


def _hand_over_games(records: Records, source: Player, target: Player) -> int:
    some = select(GameRow.id, GameRow.cards).filter_by(player_id=source.id).limit(batches.GAMES_AT_A_TIME)
    games = dict(records.exec(some).all())
    decks = set(games.values())
    known = select(GameRow.cards).where(GameRow.player_id == target.id, col(GameRow.cards).in_(decks))
    on_both = set(records.exec(known.distinct()))
    records.exec(update(GameRow).where(col(GameRow.id).in_(games)).values(player_id=target.id))
    records.exec(update(FinishRow).where(col(FinishRow.game_id).in_(games)).values(player_id=target.id))
    hindsight.share_help(records, target, decks)
    if on_both:
        hindsight.mark_second_tries(records, target, on_both)
        _set_aside_untouched(records, target, on_both)
    return len(games)


def _set_aside_untouched(records: Records, player: Player, decks: set[str]) -> None:
    """A deal that was only opened on one device must not stand in front of the other's game."""
    other = aliased(GameRow)
    same_deal = select(other).filter_by(player_id=player.id, cards=GameRow.cards, rules=GameRow.rules)
    better = same_deal.where(
        col(other.deal).is_not_distinct_from(GameRow.deal),
        ~col(other.superseded),
        or_(other.revision > 0, other.id > GameRow.id),
    )
    untouched = and_(GameRow.player_id == player.id, col(GameRow.cards).in_(decks), GameRow.revision == 0)
    records.exec(
        update(GameRow).where(untouched, ~col(GameRow.superseded), better.exists()).values(superseded=True)
    )
