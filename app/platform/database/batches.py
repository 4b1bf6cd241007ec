"""Long work in short transactions, since on SQLite every other writer waits for each of them."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import Any

from sqlalchemy import Column, ColumnElement
from sqlmodel import bindparam, exists, select, tuple_
from sqlmodel.sql.expression import Select, SelectOfScalar

from app.platform.database.connection import Database, Records

ROWS_AT_A_TIME = 250
GAMES_AT_A_TIME = 25

_TURN_SECONDS = 0.03

Keys = Sequence[Any]  # The primary keys of a batch, as rows.
Step = Callable[[Records], bool]  # Does a little, and says whether the whole is done.


@contextmanager
def turn(database: Database) -> Iterator[Records]:
    """Runs a transaction, and then sleeps for as long as it took, so that other writers get their turn."""
    with database.writing() as records:
        started = time.monotonic()
        yield records
    time.sleep(time.monotonic() - started)


def in_turns(database: Database, step: Step, should_stop: Callable[[], bool] = lambda: False) -> bool:
    """Repeats `step` in short transactions until it is done. Gives False if it was stopped first."""
    while not should_stop():
        with turn(database) as records:
            deadline = time.monotonic() + _TURN_SECONDS
            while time.monotonic() < deadline:
                if step(records):
                    return True
    return False


def some_keys(column: Column[Any], player_id: str) -> Select[*tuple[Any, ...]]:
    """The primary keys of a batch of the player's rows."""
    return Select(*column.table.primary_key.columns).where(column == player_id).limit(ROWS_AT_A_TIME)


def some_rows(column: Column[Any], player_id: str) -> ColumnElement[bool]:
    """True of the rows of that batch."""
    return tuple_(*column.table.primary_key.columns).in_(some_keys(column, player_id))


def has_any(records: Records, column: Column[Any], player_id: str) -> bool:
    return records.exec(_has_any(column), params={"player": player_id}).one()


@cache
def _has_any(column: Column[Any]) -> SelectOfScalar[bool]:
    """The query for `has_any`, built once since each step asks it of every table."""
    return select(exists().where(column == bindparam("player")))
