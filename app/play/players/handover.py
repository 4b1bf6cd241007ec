"""The usual way for rows to pass from one player to another, a batch at a time."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import Column, ColumnElement, PrimaryKeyConstraint, UniqueConstraint
from sqlmodel import and_, bindparam, delete, exists, or_, update

from app.platform.database import batches
from app.platform.database.connection import Records


class Merge(NamedTuple):
    source: str  # The id of the player who goes.
    target: str  # That of the one who stays.
    at: datetime  # When it began.


def move_some(records: Records, column: Column[Any], merge: Merge) -> batches.Keys:
    """Gives a batch to the target, and returns the keys that it had. In a clash, the target's row is kept."""
    table = column.table
    keys: batches.Keys = records.exec(batches.some_keys(column, merge.source)).all()
    has_key = and_(*(part == bindparam(f"key_{part.name}") for part in table.primary_key))
    if values := [{f"key_{name}": value for name, value in key._asdict().items()} for key in keys]:
        if clashes := list(_clashes(column, merge.target)):
            records.exec(delete(table).where(has_key, or_(*clashes)), params=values)
        records.exec(update(table).where(has_key).values({column: merge.target}), params=values)
    return keys


def take_some(records: Records, column: Column[Any], merge: Merge) -> batches.Keys:
    """Deletes a batch of the source's rows, and gives them whole, for the caller to put back."""
    some = delete(column.table).where(batches.some_rows(column, merge.source))
    return records.exec(some.returning(column.table)).all()


def _clashes(column: Column[Any], target: str) -> Iterator[ColumnElement[bool]]:
    """For each unique key that holds the column: whether the target has such a row already."""
    table, theirs = column.table, column.table.alias()
    keys = [
        key.columns for key in table.constraints if isinstance(key, PrimaryKeyConstraint | UniqueConstraint)
    ]
    for key in keys + [index.columns for index in table.indexes if index.unique]:
        if column.name in key:
            same = (theirs.c[part.name] == (target if part is column else part) for part in key)
            yield exists().where(*same)
