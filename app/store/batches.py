"""Long work in short transactions, since on SQLite every other writer waits for each of them."""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Column, ColumnElement, Table, and_, bindparam, delete, select

from app.store.database import Database, Records

ROWS_AT_A_TIME = 250
GAMES_AT_A_TIME = 25

_TURN_SECONDS = 0.03

Step = Callable[[Records], bool]  # Does a little, and says whether the whole is done.
Key = dict[str, object]


@contextmanager
def turn(database: Database) -> Iterator[Records]:
    """A transaction, and then a rest of the same length, in which others are sure to get theirs."""
    with database.writing() as records:
        started = time.monotonic()
        yield records
    time.sleep(time.monotonic() - started)


def in_turns(database: Database, step: Step, should_stop: Callable[[], bool] = lambda: False) -> bool:
    """Says whether it got to the end."""
    while not should_stop():
        with turn(database) as records:
            deadline = time.monotonic() + _TURN_SECONDS
            while time.monotonic() < deadline:
                if step(records):
                    return True
    return False


def some_rows(records: Records, column: Column[Any], value: str, count: int) -> list[dict[str, Any]]:
    rows = records.core.execute(select(column.table).where(column == value).limit(count))
    return [row._asdict() for row in rows]


def keys_of(table: Table, rows: Sequence[Mapping[str, object]]) -> list[Key]:
    """Values for `has_key`."""
    return [{f"key_{column.name}": row[column.name] for column in table.primary_key} for row in rows]


def has_key(table: Table) -> ColumnElement[bool]:
    return and_(*(column == bindparam(f"key_{column.name}") for column in table.primary_key))


def remove(records: Records, table: Table, rows: Sequence[Mapping[str, object]]) -> None:
    if rows:
        records.core.execute(delete(table).where(has_key(table)), keys_of(table, rows))
