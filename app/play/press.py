"""A press: one thing done at the table, as its form sends it."""

from collections.abc import Mapping
from typing import Self

from pydantic import BaseModel, Field, ValidationError

from app.engine.errors import Unreadable
from app.play.players.presses import mark_of


class Press(BaseModel):
    # A saved game is named by its id alone.
    game: str = ""
    revision: int = 0
    # Only a table that is not saved yet names its deal.
    rules: str = ""
    deal: str = ""
    cards: str = ""
    purpose: str = Field(default="", alias="for")

    secret: str = Field(default="", alias="press", pattern="^([0-9a-f]{32})?$")  # The same in each retry.
    move: str = ""
    to: int | None = None
    agreed: bool = False
    strategy: str = ""
    stage: int = 0

    @classmethod
    def read(cls, fields: Mapping[str, str]) -> Self:
        try:
            return cls.model_validate(dict(fields))
        except ValidationError as error:
            raise Unreadable(f"The form’s “{error.errors()[0]['loc'][0]}” cannot be read.") from None

    @property
    def mark(self) -> str:
        """What is stored of the press, by which a retry is known."""
        return mark_of(self.secret)
