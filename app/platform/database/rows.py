"""The schema. Cards and moves are stored as their names with spaces between; deal numbers as text."""

import secrets
from typing import Any

from sqlalchemy import ColumnElement, Index, Row
from sqlmodel import SQLModel

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


AnyRow = Row[*tuple[Any, ...]]  # What a Core statement gives, with a model's columns as attributes.


class BaseRow(SQLModel):
    """The base of every table. Importing it sets the naming convention, which must come first."""


def partial_index(name: str, where: ColumnElement[bool], *columns: Any) -> Index:  # noqa: ANN401
    return Index(name, *columns, sqlite_where=where, postgresql_where=where)


def new_id() -> str:
    return secrets.token_hex(8)


def could_be_id(text: str) -> bool:
    """Keeps text that a database would refuse, such as NUL, out of look-ups."""
    return text.isascii() and text.isalnum()
