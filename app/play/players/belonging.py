"""How each table that refers to players takes part when one is merged, exported, deleted or pruned."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from sqlalchemy import Column, ColumnElement, Table
from sqlmodel import SQLModel

from app.platform.database.batches import Keys
from app.platform.database.connection import Records
from app.play.players.handover import Merge
from app.play.players.store import Player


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
    # Replaces `handover.move_some`. It is called for each batch of the rows of the player who goes.
    hand_over: Callable[[Records, Column[Any], Merge], None] | None = None
    # Called once, when all rows belong to the player who stays.
    after_merge: Callable[[Records, Merge], None] | None = None
    # Given the keys of each batch that a deletion has removed.
    after_erasing: Callable[[Records, Keys], None] | None = None
    # Tables with a lower turn go first. A table must not go after one that it refers to.
    turn: int = 0
    # Whether a row here saves its player from being pruned; or which rows do, at a given time.
    prevents_pruning: bool | Callable[[datetime], ColumnElement[bool]] = True

    @property
    def table(self) -> Table:
        return self.row.metadata.tables[str(self.row.__tablename__)]
