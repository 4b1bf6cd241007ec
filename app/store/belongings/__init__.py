"""How each table that refers to players takes part when one is merged, exported, deleted or pruned.

Each module here lists its tables in `BELONGINGS`, and is found by itself.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pkgutil import iter_modules
from typing import Any

from sqlalchemy import Column, Table
from sqlmodel import SQLModel

from app.store.batches import Keys
from app.store.database import Records
from app.store.handover import Merge
from app.store.players import Player
from app.store.rows import whole_schema


@dataclass(frozen=True)
class Exported:
    """A list in the player's download."""

    key: str
    items: Callable[[Records, Player], Iterable[Mapping[str, object]]]


@dataclass(frozen=True)
class NotExported:
    because: str


@dataclass(frozen=True)
class Belonging:
    """A merge hands the table's rows over, and a deletion removes them, both in batches.

    No hook may do work that grows with the player's rows, since other writers wait for it.
    """

    row: type[SQLModel]
    export: Exported | NotExported
    # Deals with a batch of the source's rows, in place of `handover.move_some`, until none is left.
    hand_over: Callable[[Records, Column[Any], Merge], None] | None = None
    # Called once, when all rows are the target's.
    after_merge: Callable[[Records, Merge], None] | None = None
    # Given the keys of each batch that a deletion has removed.
    after_erasing: Callable[[Records, Keys], None] | None = None
    # Tables take their turns from the lowest up. One must not come later than a table that it refers to.
    turn: int = 0
    # Whether a row here saves its player from being pruned.
    is_of_worth: bool = True

    @property
    def table(self) -> Table:
        return self.row.metadata.tables[str(self.row.__tablename__)]


@cache
def all_belongings() -> tuple[Belonging, ...]:
    modules = (import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__))
    return tuple(belonging for module in modules for belonging in module.BELONGINGS)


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
