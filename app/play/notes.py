"""The line or two under the table: what the coach says, or why a move was refused."""

from dataclasses import dataclass
from typing import Literal

from app.engine.cards import Card
from app.engine.position import Move
from app.engine.reason import Reason

IDEA, CARD, MOVE = 1, 2, 3  # The stages of a hint.


@dataclass(frozen=True)
class Note:
    why: Reason | str
    tone: Literal["plain", "coach", "refusal"] = "coach"
    shown_move: Move | None = None
    offered_move: Move | None = None
    offered_undo: int | None = None  # How many moves to keep.
    offers_peek: bool = False  # The solver's move, chosen with the stock in sight.
    noted: tuple[Card, ...] = ()  # The cards that its reason is about.
    stage: int = 0  # Of a hint.
    strategy: str | None = None  # That a hint goes by.
