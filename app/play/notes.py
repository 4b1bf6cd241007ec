"""The line or two under the table: what the coach says, or why a move was refused."""

from dataclasses import dataclass
from typing import Literal

from app.engine.cards import Card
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
    strategy: str | None = None  # That a hint goes by.


def of_hint(game: Game, hint: Hint, stage: int, marked_strategy: str | None) -> Note:
    """Tells a little more at each stage, so that the player may find the rest."""
    if hint.move is None or hint.reason is None:
        return Note(Reason("nothing_to_hint"))
    if stage <= IDEA:
        is_unmarked = hint.strategy is not None and not marked_strategy
        why = Reason("hint_idea", game=game, hint=hint, is_unmarked=is_unmarked)
        return Note(why, stage=IDEA, strategy=hint.strategy)
    if stage == CARD:
        card = move_ends(hint.move)[0]
        return Note(
            Reason("hint_card", hint=hint, card=card), shown_move=card, stage=CARD, strategy=hint.strategy
        )
    why, noted = Reason("hint_move", game=game, hint=hint), hint.reason.about["cards"]
    return Note(
        why, shown_move=hint.move, offered_move=hint.move, noted=noted, stage=MOVE, strategy=hint.strategy
    )


def of_chances(game: Game, chances: Chances) -> Note:
    way_back = chances.last_winnable if chances.verdict == "lost" else None
    return Note(Reason("chances_answer", game=game, chances=chances), offered_undo=way_back)


def of_notice(game: Game, notice: str) -> Note | None:
    """What the page that led here had to say."""
    match notice.split("."):
        case ["answering"] if not game.moves:
            return Note(Reason("answering"), "plain")
        case ["better", move, strategy] if move in game.position.moves:
            why = Reason("better_here", move=move, family=game.family)
            return Note(why, shown_move=move, offered_move=move, strategy=game.coach.read_strategy(strategy))
    return None
