"""The coach's word on a finished game."""

from app.features.coach import summary
from app.features.practice import actions as practice
from app.play.saved_game import SavedGame
from app.play.visit import Visit


def summary_of(visit: Visit, game: SavedGame) -> summary.Summary | None:
    """What the coach makes of a finished game, if that is known in a moment. Practice keeps its mistakes."""
    found = summary.of(visit, game)
    if found and game.finish_id:
        practice.keep_mistakes(visit, game.finish_id, found)
    return found
