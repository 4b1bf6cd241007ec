"""What the coach says under the table. The sentences are in templates/coach/hints.html."""

from app.engine.coaching.course import in_course_words
from app.engine.coaching.hints import Hint
from app.engine.coaching.review import Chances
from app.engine.game import Game
from app.engine.reason import Reason
from app.play.notes import Note


def hint_note(game: Game, hint: Hint) -> Note:
    if hint.move is None or hint.reason is None:
        return Note(Reason("nothing_to_hint"))
    why = in_course_words(game, hint.move, hint.strategy, hint.reason)
    said = Reason("hint", move=hint.move, why=why, family=game.family)
    return Note(said, shown_move=hint.move, offered_move=hint.move)


def chances_note(game: Game, chances: Chances) -> Note:
    way_back = chances.last_winnable if chances.verdict == "lost" else None
    may_peek = game.deal.rules.has_stock and not game.outcome.is_over
    why = Reason("chances_answer", game=game, chances=chances)
    return Note(why, offered_undo=way_back, offers_peek=may_peek)
