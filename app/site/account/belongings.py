"""Every table that refers to players."""

from functools import cache
from typing import Any

from sqlalchemy import Column

from app.platform.database.rows import whole_schema
from app.play.belongings import BELONGINGS
from app.play.players.belonging import Belonging


@cache
def all_belongings() -> tuple[Belonging, ...]:
    from app.site.features import FEATURES

    return (*BELONGINGS, *(belonging for feature in FEATURES for belonging in feature.belongings))


@cache
def player_columns() -> tuple[Column[Any], ...]:
    """Every column that refers to a player. A table comes before those that it refers to."""
    keys = (key for table in reversed(whole_schema().sorted_tables) for key in table.foreign_keys)
    return tuple(key.parent for key in keys if key.target_fullname == "players.id")


@cache
def holdings() -> tuple[tuple[Belonging, Column[Any]], ...]:
    """Those columns with their belongings, in the order in which merges and deletions go through them."""
    by_table = {belonging.table: belonging for belonging in all_belongings()}
    pairs = ((by_table[column.table], column) for column in player_columns())
    return tuple(sorted(pairs, key=lambda pair: pair[0].turn))
