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


def next_keys(records: Records, column: Column[Any], merge: Merge) -> batches.Keys:
    """The primary keys of a batch of the source's rows."""
    return records.exec(batches.some_keys(column, merge.source)).all()


def move(records: Records, column: Column[Any], merge: Merge, keys: batches.Keys) -> None:
    """Gives those rows to the target. Where both players have a row with one key, the target's is kept."""
    table = column.table
    has_key = and_(*(part == bindparam(f"key_{part.name}") for part in table.primary_key))
    values = [{f"key_{name}": value for name, value in key._asdict().items()} for key in keys]
    if values:
        if clashes := list(_clashes(column, merge.target)):
            records.exec(delete(table).where(has_key, or_(*clashes)), params=values)
        records.exec(update(table).where(has_key).values({column: merge.target}), params=values)


def move_some(records: Records, column: Column[Any], merge: Merge) -> batches.Keys:
    """Gives the keys that they had."""
    keys = next_keys(records, column, merge)
    move(records, column, merge, keys)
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
