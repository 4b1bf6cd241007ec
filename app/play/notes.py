"""The line or two under the table: what the coach says, or why a move was refused."""

from dataclasses import dataclass
from typing import Literal

from app.engine.cards import RANKS, Card
from app.engine.coaching.habits import habit_of
from app.engine.coaching.hints import Hint
from app.engine.coaching.review import Chances
from app.engine.game import Game
from app.engine.position import Move, move_ends
from app.engine.reason import Reason

IDEA, CARD, MOVE = 1, 2, 3


@dataclass(frozen=True)
class Note:
    why: Reason | str
    tone: Literal["plain", "coach", "refusal"] = "coach"
    shown_move: Move | None = None
    offered_move: Move | None = None
    offered_undo: int | None = None  # How many moves to keep.
    noted: tuple[Card, ...] = ()  # The cards that its reason is about.
    stage: int = 0  # Of a hint.
    sweeper: str | None = None  # The rank that a hint goes by.


def of_hint(game: Game, hint: Hint, stage: int, marked_sweeper: str | None) -> Note:
    """Tells a little more at each stage, so that the player may find the rest."""
    if hint.move is None or hint.reason is None:
        return Note(Reason("nothing_to_hint"))
    if stage <= IDEA:
        has_sweepers = hint.sweeper is not None and not game.deal.rules.has_stock
        is_unmarked = has_sweepers and not marked_sweeper and habit_of(hint.reason) != "work-out-the-ending"
        why = Reason("hint_idea", game=game, hint=hint, is_unmarked=is_unmarked)
        return Note(why, stage=IDEA, sweeper=hint.sweeper)
    if stage == CARD:
        card = move_ends(hint.move)[0]
        return Note(
            Reason("hint_card", hint=hint, card=card), shown_move=card, stage=CARD, sweeper=hint.sweeper
        )
    why, noted = Reason("hint_move", game=game, hint=hint), hint.reason.about["cards"]
    return Note(
        why, shown_move=hint.move, offered_move=hint.move, noted=noted, stage=MOVE, sweeper=hint.sweeper
    )


def of_chances(game: Game, chances: Chances) -> Note:
    way_back = chances.last_winnable if chances.verdict == "lost" else None
    return Note(Reason("chances_answer", game=game, chances=chances), offered_undo=way_back)


def of_notice(game: Game, notice: str) -> Note | None:
    """What the page that led here had to say."""
    match notice.split("."):
        case ["answering"] if not game.moves:
            return Note(Reason("answering"), "plain")
        case ["better", move, rank] if move in game.position.moves:
            why = Reason("better_here", move=move, family=game.family)
            return Note(why, shown_move=move, offered_move=move, sweeper=rank if rank in set(RANKS) else None)
    return None
