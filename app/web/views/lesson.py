"""The guided lesson on sweepers: one short row, and a note for each move of its solution."""

from dataclasses import replace

from app.game import Deal, Game
from app.purpose import Purpose
from app.rules.reason import Reason
from app.rules.rule_sets import RULE_SETS
from app.web import purposes
from app.web.views.notes import Note

_DEAL = Deal.typed(RULE_SETS["accordion"], "6H 7D TC KC KH 5H 7S 9S 3H 9C 9H 8H 9D")
GAME = Game(_DEAL, purpose=Purpose("lesson", "sweepers"))
LINE = (
    "KC-TC",
    "KH-6H",
    "7S-7D",
    "8H-3H",
    "9S-7S",
    "9C-KC",
    "9H-8H",
    "9H-5H",
    "9H-KH",
    "9S-9H",
    "9C-9S",
    "9D-9C",
)


@purposes.fits("lesson")
def is_its_deal(deal: Deal, subject: str) -> bool:
    return (deal, subject) == (GAME.deal, GAME.purpose.subject)


def guided(game: Game, note: Note | None) -> Note | None:
    """The lesson's next words, after any refusal. The coach's own take their place."""
    guidance = _guidance(game)
    if guidance and note and note.tone == "refusal":
        return replace(guidance, why=Reason("both", first=note.why, second=guidance.why, family=game.family))
    return note or guidance


def _guidance(game: Game) -> Note | None:
    if game.outcome.won:
        return None
    for followed, move in enumerate(game.moves):
        if move != LINE[followed]:
            return Note(Reason("left_the_lesson"), offered_undo=followed)
    return Note(Reason("lesson_step", made=len(game.moves)), shown_move=LINE[len(game.moves)])
