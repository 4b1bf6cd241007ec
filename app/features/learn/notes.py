"""What a lesson says at the table."""

from dataclasses import replace

from app.engine.coaching.lessons import Lesson
from app.engine.game import Game
from app.engine.position import DEAL, Move, move_ends
from app.engine.reason import Reason
from app.features.learn.lessons import lesson_after, lesson_of
from app.play.notes import MOVE, Note

_MOVES_SHOWN_WHOLE = 10  # After these, a guided deal marks only the card, and leaves its target to find.


def guided(game: Game, note: Note | None) -> Note | None:
    """The lesson's next words, after any refusal. A hint's take their place."""
    lesson = lesson_of(game.purpose)
    guidance = _guidance(lesson, game) if lesson else None
    if guidance and note and note.tone == "refusal":
        return replace(guidance, why=Reason("both", first=note.why, second=guidance.why, family=game.family))
    return note or guidance


def hint(game: Game) -> Note | None:
    """The move that the course's rules give. After a slip, the lesson's own words are the hint."""
    lesson = lesson_of(game.purpose)
    if lesson is None or game.outcome.is_over or lesson.first_slip(game):
        return None
    move, rule = lesson.advice(game)
    return Note(_about(lesson, game, move, rule), shown_move=move, offered_move=move, stage=MOVE)


def _guidance(lesson: Lesson, game: Game) -> Note | None:
    if game.outcome.won:
        return None
    if lesson.is_passed(game):
        return Note(Reason("lesson_passed", following=lesson_after(lesson.name)))
    if slip := lesson.first_slip(game):
        better = lesson.advice(game.undo(slip.kept)).move
        about = {"move": game.moves[slip.kept], "rule": slip.rule, "instead": move_ends(better)[0]}
        why = Reason("lesson_slip", **about, family=game.family)
        return Note(why, offered_undo=slip.kept)
    if not lesson.is_guided:
        task = {"name": lesson.name, "made": len(game.moves), "moves": lesson.moves, "family": game.family}
        return Note(Reason("lesson_task", **task, must_deal=game.position.moves == (DEAL,)))
    move, rule = lesson.advice(game)
    if len(game.moves) >= _MOVES_SHOWN_WHOLE and move_ends(move)[1]:
        card = move_ends(move)[0]
        return Note(Reason("lesson_card", card=card, rule=rule, family=game.family), shown_move=card)
    return Note(_about(lesson, game, move, rule), shown_move=move)


def _about(lesson: Lesson, game: Game, move: Move, rule: str | None) -> Reason:
    if lesson.shows_how:
        card, target = move_ends(move)
        return Reason("how_to_move", card=card, target=target, position=game.position)
    return Reason("lesson_move", move=move, rule=rule, family=game.family)
