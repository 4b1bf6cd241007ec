"""Makes two players one. A merge too large for one transaction keeps both out until it is over."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Column, ColumnElement, PrimaryKeyConstraint, UniqueConstraint
from sqlalchemy.orm import aliased
from sqlmodel import and_, bindparam, col, delete, exists, func, or_, select, update

from app.store import batches, hindsight, players, standings
from app.store.belongings import all_belongings, player_columns
from app.store.database import Records
from app.store.players import Player
from app.store.rows.games import FinishRow, GameRow
from app.store.rows.players import DeviceRow, PlayerRow, TransferRow

_OTHER = aliased(GameRow)
_BETTER = (
    select(_OTHER)
    .filter_by(player_id=GameRow.player_id, cards=GameRow.cards, rules=GameRow.rules, superseded=False)
    .where(
        col(_OTHER.deal).is_not_distinct_from(GameRow.deal), or_(_OTHER.revision > 0, _OTHER.id > GameRow.id)
    )
)
# A deal that was only opened on one device must not stand in front of the other's game.
_SET_ASIDE_UNTOUCHED = (
    update(GameRow)
    .filter_by(player_id=bindparam("player"), revision=0)
    .where(col(GameRow.cards).in_(bindparam("decks")), _BETTER.exists())
    .values(superseded=True)
)


def begin(records: Records, first: PlayerRow, second: PlayerRow, name: str, now: datetime) -> str:
    """Both must be locked. Gives the id of the one who goes, which is the second unless that is more work."""
    goes, stays = (first, second) if _size(records, first) < _size(records, second) else (second, first)
    shared: dict[str, Any] = {"name": name, "hidden": goes.hidden or stays.hidden}
    rows = update(PlayerRow).values(**shared, created_at=min(goes.created_at, stays.created_at))
    records.core.execute(rows.filter_by(id=goes.id).values(merging_with=stays.id, left_at=now))
    records.core.execute(rows.filter_by(id=stays.id).values(merging_with=goes.id))
    for way_in in (DeviceRow, TransferRow):
        records.core.execute(update(way_in).filter_by(player_id=goes.id).values(player_id=stays.id))
    source, target = (replace(Player.of(row), **shared) for row in (goes, stays))
    for belonging in all_belongings():
        if belonging.before_merge:
            belonging.before_merge(records, source, target)
    step(records, source, target)
    return source.id


def step(records: Records, source: Player, target: Player) -> bool:
    # Games come last, so that all that refers to a finish is the target's by the time its aid is judged.
    for column in player_columns():
        if column.table.name in ("games", "finishes") or not batches.has_any(records, column, source.id):
            continue
        if _hand_over_rows(records, column, source, target) == batches.ROWS_AT_A_TIME:
            return False
    if _hand_over_games(records, source, target) == batches.GAMES_AT_A_TIME:
        return False
    players.erase(records, source)
    records.core.execute(update(PlayerRow).filter_by(id=target.id).values(merging_with=None))
    for belonging in all_belongings():
        if belonging.refresh:
            belonging.refresh(records, target)
    return True


def bring_forward(records: Records, game_id: str, now: datetime) -> None:
    """Of two games of one deal, makes this the one that the deal's address opens."""
    records.core.execute(update(GameRow).filter_by(id=game_id).values(touched_at=now))


def _size(records: Records, player: PlayerRow) -> int:
    games = records.exec(select(func.count()).where(GameRow.player_id == player.id)).one()
    return games // batches.GAMES_AT_A_TIME


def _hand_over_rows(records: Records, column: Column[Any], source: Player, target: Player) -> int:
    """Gives the number of the source's rows that it dealt with."""
    table, run = column.table, records.core.execute
    some = batches.some_rows(column, source.id)
    if table.name == "standings":
        offered = [
            row._asdict() | {"player_id": target.id}
            for row in run(delete(table).where(some).returning(table))
        ]
        run(standings.upsert_if_better(records.dialect), offered)
        return len(offered)
    keys = run(select(*table.primary_key.columns).where(some)).all()
    has_key = and_(*(part == bindparam(f"key_{part.name}") for part in table.primary_key))
    values = [{f"key_{name}": value for name, value in key._asdict().items()} for key in keys]
    if clashes := list(_clashes(column, target)):
        run(delete(table).where(has_key, or_(*clashes)), values)
    run(update(table).where(has_key).values({column: target.id}), values)
    if table.name == "helps":
        hindsight.share_help(records, target, {key.cards for key in keys})
    return len(keys)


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
    records.core.execute(update(GameRow).where(col(GameRow.id).in_(games)).values(player_id=target.id))
    records.core.execute(
        update(FinishRow).where(col(FinishRow.game_id).in_(games)).values(player_id=target.id)
    )
    hindsight.share_help(records, target, decks)
    if on_both:
        hindsight.mark_second_tries(records, target, on_both)
        records.core.execute(_SET_ASIDE_UNTOUCHED, {"player": target.id, "decks": list(on_both)})
    return len(games)
