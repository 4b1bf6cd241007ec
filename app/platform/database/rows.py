"""The schema. Cards and moves are stored as their names with spaces between; deal numbers as text."""

import secrets

from sqlmodel import MetaData, SQLModel

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


def whole_schema() -> MetaData:
    import app.site.features  # noqa: F401

    return SQLModel.metadata


def new_id() -> str:
    return secrets.token_hex(8)


def could_be_id(text: str) -> bool:
    """Keeps text that a database would choke on, such as NUL, out of look-ups."""
    return text.isascii() and text.isalnum()
