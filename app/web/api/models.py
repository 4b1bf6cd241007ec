"""The bodies of the API's requests and answers."""

import datetime
from typing import Self

from pydantic import BaseModel, ConfigDict, Field, StrictBool, StrictInt

from app.analysis.solver import Verdict
from app.game import Status
from app.store.attempts import Attempt
from app.store.boards import Entry

_AID = Field(description="none, undo or solver")


class _Request(BaseModel):
    model_config = ConfigDict(extra="forbid")


class NewGame(_Request):
    """Give at most one of deal, cards and winnable. With none, any shuffle is dealt."""

    rules: str = Field(examples=["accordion", "five-piles"])
    deal: str | StrictInt | None = Field(default=None, examples=["617"])
    cards: str | list[str] | None = None
    winnable: StrictBool | None = None


class Revision(_Request):
    revision: int = Field(description="The game's revision as last seen")


class Undo(Revision):
    to: int | None = Field(default=None, description="How many moves to keep; all but one by default")


class NewMove(Revision):
    move: str = Field(examples=["7H-7S", "KD", "deal"])


class Name(_Request):
    name: str


class GameState(BaseModel):
    id: str
    rules: str
    deal: str | None = Field(description="Null for typed cards")
    revision: int
    status: Status
    score: int
    aid: str = _AID
    finish: str | None = Field(description="The id of the replay, while the game stands at its end")
    piles: list[list[str]] = Field(description="Each with its bottom card first")
    reserve: list[str]
    stock: int
    moves: list[str]
    legal_moves: list[str]

    @classmethod
    def of(cls, attempt: Attempt) -> Self:
        game = attempt.game
        table = game.position.table
        return cls(
            id=attempt.id,
            rules=game.deal.rules.name,
            deal=None if game.deal.number is None else str(game.deal.number),
            revision=attempt.revision,
            status=game.status,
            score=game.position.score,
            aid=attempt.aid.label,
            finish=attempt.finish_id,
            piles=[list(pile) for pile in table.piles],
            reserve=list(table.reserve),
            stock=table.stock,
            moves=list(game.moves),
            legal_moves=list(game.position.moves),
        )


class HintAnswer(BaseModel):
    verdict: Verdict
    move: str | None = Field(description="Null when the game is over")


class ChancesAnswer(BaseModel):
    verdict: Verdict
    last_winnable: int | None = Field(description="How many moves to keep to have a game that can be won")


class ReviewAnswer(BaseModel):
    best: int = Field(description="The best score that the deal allows")
    turning_point: int | None = Field(description="The number, from 1, of the move that put it out of reach")
    line: list[str] = Field(description="Reaches best from just before that move")
    proved: bool = Field(description="False when the search ran out of time")


class BoardEntry(BaseModel):
    rank: int | None
    name: str
    score: int
    aid: str = _AID
    seconds: float
    deal: str
    finish: str

    @classmethod
    def of(cls, entry: Entry) -> Self:
        return cls(
            rank=entry.rank,
            name=entry.name,
            score=entry.score,
            aid=entry.aid.label,
            seconds=entry.milliseconds / 1000,
            deal=entry.deal,
            finish=entry.finish_id,
        )


class Leaderboard(BaseModel):
    entries: list[BoardEntry]


class Daily(BaseModel):
    date: datetime.date
    deal: str


class Error(BaseModel):
    error: str
    message: str = Field(description="A sentence for a person")
