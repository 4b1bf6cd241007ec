"""Removes what visitors left behind without playing: untouched games, and players who have nothing."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import ColumnElement
from sqlmodel import and_, col, delete, exists, select, true

from app.platform.database import batches
from app.platform.database.connection import Database
from app.play.players import store as players
from app.play.players.rows import DeviceRow, PlayerRow
from app.play.players.store import Player
from app.play.rows import IS_SEALED, GameRow
from app.site.account import chores, erasing
from app.site.account.belongings import HOLDINGS
from app.site.features import SCHEMA

_ROWS_TO_A_PAGE = 100
# Even an empty player can pile up devices. One who has more than a few is deleted in batches, like any other.
_HAS_MANY_DEVICES = select(DeviceRow).filter_by(player_id=PlayerRow.id).offset(10).limit(1).exists()


class Pruned(NamedTuple):
    games: int
    players: int


def prune(database: Database, before: datetime, now: datetime, *, dry_run: bool) -> Pruned:
    """Removes both, a page at a time. Each page is judged again under its players' locks."""
    is_untouched, is_empty = _is_untouched(before), _is_empty(before, now)
    game_pages, player_pages = _pages(database, GameRow, is_untouched), _pages(database, PlayerRow, is_empty)
    if dry_run:
        return Pruned(sum(map(len, game_pages)), sum(map(len, player_pages)))
    games_gone = players_gone = 0
    for ids in game_pages:
        chosen = and_(col(GameRow.id).in_(ids), is_untouched)
        with batches.turn(database) as records:
            players.lock(records, *set(records.exec(select(GameRow.player_id).where(chosen))))
            games_gone += records.exec(delete(GameRow).where(chosen)).rowcount
    for ids in player_pages:
        chosen = and_(col(PlayerRow.id).in_(ids), is_empty)
        with batches.turn(database) as records:
            players.lock(records, *ids)
            players_gone += records.exec(delete(PlayerRow).where(chosen, ~_HAS_MANY_DEVICES)).rowcount
            for row in records.exec(select(PlayerRow).where(chosen)).all():
                erasing.begin(records, Player.of(row), now)
                players_gone += 1
    chores.finish_all(database)
    return Pruned(games_gone, players_gone)


def _pages(
    database: Database, row: type[GameRow | PlayerRow], condition: ColumnElement[bool]
) -> Iterator[Sequence[str]]:
    last = ""
    while True:
        with database.reading() as records:
            query = select(row.id).where(row.id > last, condition).order_by(row.id).limit(_ROWS_TO_A_PAGE)
            ids = records.exec(query).all()
        if not ids:
            return
        yield ids
        last = ids[-1]


def _is_untouched(before: datetime) -> ColumnElement[bool]:
    """It never had a move, and no finish or other row refers to it."""
    keys = (key for table in SCHEMA.sorted_tables for key in table.foreign_keys)
    unused = [~exists().where(key.parent == GameRow.id) for key in keys if key.target_fullname == "games.id"]
    return and_(GameRow.revision == 0, ~IS_SEALED, GameRow.touched_at < before, *unused)


def _is_empty(before: datetime, now: datetime) -> ColumnElement[bool]:
    return and_(
        PlayerRow.created_at < before,
        ~col(PlayerRow.has_own_name),
        ~col(PlayerRow.hidden),
        col(PlayerRow.merging_with).is_(None),
        ~exists().where(col(GameRow.player_id) == PlayerRow.id, ~_is_untouched(before)),
        *(
            ~exists().where(column == PlayerRow.id, spares(now) if callable(spares) else true())
            for belonging, column in HOLDINGS
            if (spares := belonging.prevents_pruning)
        ),
    )
