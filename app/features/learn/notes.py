"""What a lesson says at the table."""

from dataclasses import replace

from app.engine.coaching.lessons import Lesson
from app.engine.coaching.rules_of_thumb import point_of
from app.engine.game import Game
from app.engine.position import DEAL, move_ends
from app.engine.reason import Reason
from app.features.learn.lessons import lesson_after, lesson_of
from app.play.notes import Note


def guided(game: Game, note: Note | None) -> Note | None:
    """The lesson's next words. They follow a refusal, and give way to a hint."""
    lesson = lesson_of(game.purpose)
    guidance = _guidance(lesson, game) if lesson else None
    if guidance and note and note.tone == "refusal":
        note = replace(guidance, why=Reason("both", first=note.why, second=guidance.why, family=game.family))
    note = note or guidance
    return replace(note, strategy=lesson.strategy or None) if note and lesson else note


def hint(game: Game) -> Note | None:
    """A move that the lesson allows. After a slip, the lesson's own words are the hint."""
    lesson = lesson_of(game.purpose)
    if lesson is None or game.outcome.is_over or lesson.first_slip(game):
        return None
    move = lesson.allowed(game)[0]
    why = point_of(lesson.rules, game.position, move, lesson.strategy)
    return Note(Reason("hint", move=move, why=why, family=game.family), shown_move=move, offered_move=move)


def _guidance(lesson: Lesson, game: Game) -> Note | None:
    made, family = len(game.moves), game.family
    if game.outcome.won:
        return None
    if lesson.is_passed(game):
        return Note(Reason("lesson_passed", following=lesson_after(lesson.name)))
    if slip := lesson.first_slip(game):
        why = Reason("lesson_slip", move=game.moves[slip.kept], rule=slip.rule, family=family)
        if slip.kept < made - 1:  # Its cards have left the screen.
            why = Reason("earlier_slip", number=slip.kept + 1)
        return Note(why, offered_undo=slip.kept)
    if lesson.shows_how:
        move = lesson.allowed(game)[0]
        card, target = move_ends(move)
        return Note(Reason("how_to_move", card=card, target=target, position=game.position), shown_move=move)
    task = "deal" if game.position.moves == (DEAL,) else lesson.task(game)
    about = {"strategy": lesson.strategy, "made": made, "moves": lesson.moves, "family": family}
    return Note(Reason("lesson_task", task=task, **about))
