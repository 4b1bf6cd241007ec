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

from app.store.database import Records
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

    Where the two players of a merge have rows with the same key, that of the one who stays is kept.
    """

    row: type[SQLModel]
    export: Exported | NotExported
    # Given the player who goes and the one who stays, to settle clashes in some other way.
    before_merge: Callable[[Records, Player, Player], None] | None = None
    # For what others must stop seeing at once, or must inherit.
    before_erase: Callable[[Records, Player], None] | None = None
    # At the end of a merge, for rows that are worked out from finishes, whose aid may have been raised.
    refresh: Callable[[Records, Player], None] | None = None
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
