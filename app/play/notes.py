"""The line or two under the table: what the coach says, or why a move was refused."""

from dataclasses import dataclass
from typing import Literal

from app.engine.position import Move
from app.engine.reason import Reason


@dataclass(frozen=True)
class Note:
    why: Reason | str
    tone: Literal["plain", "coach", "refusal"] = "coach"
    shown_move: Move | None = None
    offered_move: Move | None = None
    offered_undo: int | None = None  # How many moves to keep.
    offers_peek: bool = False  # Offers to show the winning move, which is found by looking at the stock.
    strategy: str | None = None  # Shown on the cards, since the note tells of it.
