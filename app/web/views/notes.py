"""The line or two under the table: what the coach says, or why a move was refused."""

from dataclasses import dataclass
from typing import Literal

from app.analysis.hints import Hint
from app.analysis.review import Chances
from app.game import Game
from app.rules.position import Move
from app.web.views.words import move_words


@dataclass(frozen=True)
class Offer:
    """A button beside a note, and the form field that it submits."""

    label: str
    field: str
    value: str


@dataclass(frozen=True)
class Note:
    text: str
    tone: Literal["plain", "coach", "refusal"] = "coach"
    shown_move: Move | None = None
    offer: Offer | None = None


def of_hint(game: Game, hint: Hint) -> Note:
    if hint.move is None:
        return Note("No move is left, so there is nothing to hint at.")
    family = game.deal.rules.family
    score = family.counted(hint.score)
    if hint.verdict == "winnable":
        outlook = "This leads to a win."
    elif hint.verdict == "unknown":
        outlook = f"No win found in time; this reaches {score}."
    else:
        outlook = f"No win is left; this reaches {score}{', the best there is' if hint.proved else ''}."
    text = f"{move_words(hint.move, family)}. {outlook}{_caveat(game)}"
    return Note(text, shown_move=hint.move, offer=Offer("Play it", "move", hint.move))


def of_chances(game: Game, chances: Chances) -> Note:
    if game.status == "won":
        return Note("You already have.")
    if chances.verdict == "winnable":
        return Note(f"Yes, this game can still be won.{_caveat(game)}")
    if chances.verdict == "unknown":
        return Note("Don’t know: the solver ran out of time on this position.")
    if chances.last_winnable is None:
        return Note("No. This deal could never be won." if chances.proved else "No, not from here.")
    back = len(game.moves) - chances.last_winnable
    ago = f"{back} move{'' if back == 1 else 's'} ago"
    offer = Offer("Go back", "rewind", str(chances.last_winnable))
    return Note(f"No, but it could be won {ago}.{_caveat(game)}", offer=offer)


def _caveat(game: Game) -> str:
    return " The solver sees the stock." if game.position.table.stock else ""
