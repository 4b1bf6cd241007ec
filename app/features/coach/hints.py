"""What the coach says under the table. The sentences are in templates/coach/hints.html."""

from app.engine.coaching.hints import Hint
from app.engine.coaching.review import Chances
from app.engine.game import Game
from app.engine.position import move_ends
from app.engine.reason import Reason
from app.play.notes import CARD, IDEA, MOVE, Note


def hint_note(game: Game, hint: Hint, stage: int, marked_strategy: str | None) -> Note:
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
    why, noted = Reason("hint_move", game=game, hint=hint), hint.reason.cards
    return Note(
        why, shown_move=hint.move, offered_move=hint.move, noted=noted, stage=MOVE, strategy=hint.strategy
    )


def chances_note(game: Game, chances: Chances) -> Note:
    way_back = chances.last_winnable if chances.verdict == "lost" else None
    may_peek = game.deal.rules.has_stock and not game.outcome.is_over
    why = Reason("chances_answer", game=game, chances=chances)
    return Note(why, offered_undo=way_back, offers_peek=may_peek)
