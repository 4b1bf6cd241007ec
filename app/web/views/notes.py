"""The line or two under the table: what the coach says, or why a move was refused."""

from dataclasses import dataclass
from typing import Literal

from app.analysis.hints import Hint
from app.analysis.review import Chances
from app.game import Game
from app.rules.position import Move
from app.rules.reason import Reason


@dataclass(frozen=True)
class Note:
    why: Reason | str
    tone: Literal["plain", "coach", "refusal"] = "coach"
    shown_move: Move | None = None
    offered_move: Move | None = None
    offered_undo: int | None = None  # How many moves to keep.


def of_hint(game: Game, hint: Hint) -> Note:
    return Note(Reason("hint_answer", game=game, hint=hint), shown_move=hint.move, offered_move=hint.move)


def of_chances(game: Game, chances: Chances) -> Note:
    way_back = chances.last_winnable if chances.verdict == "lost" else None
    return Note(Reason("chances_answer", game=game, chances=chances), offered_undo=way_back)
