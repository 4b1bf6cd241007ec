"""A press: one thing done at the table, as its form sends it."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from app.engine.errors import Unreadable
from app.engine.sentence import Sentence


class Press(BaseModel):
    # A saved game is named by its id alone.
    game: str = ""
    revision: int = 0
    # Only a table that is not saved yet names its deal.
    rules: str = ""
    deal: str = ""
    cards: str = ""
    purpose: str = Field(default="", alias="for")

    strict: bool = False  # The page was drawn for a strict game.
    move: str = ""
    to: int | None = None
    agreed: bool = False
    strategy: str = ""

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> Self:
        try:
            return cls.model_validate(dict(fields))
        except ValidationError as error:
            raise Unreadable(
                Sentence("The form’s “%(field)s” cannot be read.", field=error.errors()[0]["loc"][0])
            ) from None
