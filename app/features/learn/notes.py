"""What a lesson says at the table."""

from dataclasses import replace

from app.engine.coaching.lessons import Lesson
from app.engine.coaching.rules_of_thumb import Advice
from app.engine.game import Game
from app.engine.position import DEAL, move_ends
from app.engine.reason import Reason
from app.features.learn.lessons import lesson_after, lesson_of
from app.play.notes import MOVE, Note

_MOVES_SHOWN_WHOLE = 10  # After these, a guided deal marks only the card, and leaves its target to find.


def guided(game: Game, note: Note | None) -> Note | None:
    """The lesson's next words, after any refusal. A hint's take their place."""
    lesson = lesson_of(game.purpose)
    guidance = _guidance(lesson, game) if lesson else None
    if guidance and note and note.tone == "refusal":
        note = replace(guidance, why=Reason("both", first=note.why, second=guidance.why, family=game.family))
    note = note or guidance
    return replace(note, strategy=lesson.strategy or None) if note and lesson else note


def hint(game: Game) -> Note | None:
    """The move that the course's rules give. After a slip, the lesson's own words are the hint."""
    lesson = lesson_of(game.purpose)
    if lesson is None or game.outcome.is_over or lesson.first_slip(game):
        return None
    advice = lesson.advice(game)
    return replace(_showing(lesson, game, advice), offered_move=advice.move, stage=MOVE)


def _guidance(lesson: Lesson, game: Game) -> Note | None:
    if game.outcome.won:
        return None
    if lesson.is_passed(game):
        return Note(Reason("lesson_passed", following=lesson_after(lesson.name)))
    if slip := lesson.first_slip(game):
        about = {"move": game.moves[slip.kept], "rule": slip.rule, "instead": slip.instead}
        why = Reason("lesson_slip", **about, family=game.family)
        return Note(why, offered_undo=slip.kept)
    if not lesson.is_guided(len(game.moves)):
        task = {"name": lesson.name, "made": len(game.moves), "moves": lesson.moves, "family": game.family}
        return Note(Reason("lesson_task", **task, must_deal=game.position.moves == (DEAL,)))
    advice = lesson.advice(game)
    card, target = move_ends(advice.move)
    if len(game.moves) >= _MOVES_SHOWN_WHOLE and target:
        return Note(Reason("lesson_card", card=card, advice=advice, family=game.family), shown_move=card)
    return _showing(lesson, game, advice)


def _showing(lesson: Lesson, game: Game, advice: Advice) -> Note:
    noted = advice.point.cards if advice.point else ()
    return Note(_about(lesson, game, advice), shown_move=advice.move, noted=noted)


def _about(lesson: Lesson, game: Game, advice: Advice) -> Reason:
    if lesson.shows_how:
        card, target = move_ends(advice.move)
        return Reason("how_to_move", card=card, target=target, position=game.position)
    return Reason("lesson_move", advice=advice, family=game.family)
