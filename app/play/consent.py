"""Records the help that a player asks for. It first asks only if the player could not know the cost."""

from contextlib import suppress

from app.engine.errors import Refusal
from app.engine.game import Deal
from app.engine.reason import Reason
from app.platform.database.connection import Outage
from app.platform.web.rendering import is_from_own_page
from app.play import aid, strict
from app.play.feature import ADOPTED
from app.play.saved_game import SavedGame
from app.play.visit import Visit


class Question(Refusal):
    """Help with this deal needs the player's yes."""

    def __init__(self, deal: Deal, why: Reason) -> None:
        super().__init__(why)
        self.deal, self.reason = deal, why


def ask_if_costly(visit: Visit, deal: Deal, game_on_screen: str = "") -> None:
    for feature in ADOPTED:
        if feature.cost_of_help and (cost := feature.cost_of_help(visit, deal)):
            raise Question(deal, cost)
    with visit.reading() as (records, player):
        if row := aid.game_at_stake(records, player, deal, game_on_screen):
            raise Question(deal, Reason("help_marks_another_game", game=SavedGame.of(row)))


def before_showing(visit: Visit, deal: Deal) -> None:
    """For a page that is itself help, such as a review or another player's replay."""
    with visit.reading() as (records, player):
        strict.require_coach_is_open(records, player, deal, visit.now)
        if not aid.before_playing(records, player, deal).is_without_hints:
            return
    ask_if_costly(visit, deal)
    if not is_from_own_page(visit.request):
        raise Question(deal, Reason("help_marks_later_games"))
    if player:  # Opening a page never makes a player.
        with suppress(Outage):
            record(visit, deal)


def record(visit: Visit, deal: Deal) -> None:
    with visit.writing_as_player() as (records, player):
        aid.note_help(records, player, deal)
