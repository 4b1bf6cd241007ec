"""The table's page, and the parts of it that are fetched by themselves."""

from fastapi import APIRouter, Response

from app.engine.errors import Unreadable
from app.engine.game import Game
from app.engine.reason import Reason
from app.features.boards import actions as boards
from app.games.rule_sets import find_rules
from app.platform.web import notices
from app.platform.web.rendering import redirect
from app.play import actions as game_actions
from app.play import addresses, purposes
from app.play.notes import Note
from app.play.pages import page
from app.play.press import Press
from app.play.table_view import TableView
from app.play.visit import CurrentVisit
from app.site.table import view
from app.site.table.deals import choice_page

router = APIRouter()


@router.get("/play/{rules}/{deal}")
def open_deal(
    visit: CurrentVisit, rules: str, deal: str, cards: str | None = None, pick: str = ""
) -> Response:
    if deal == "custom" and cards is None:
        return choice_page(visit, find_rules(rules))
    try:
        dealt = addresses.read_deal(rules, deal, cards or "")
    except Unreadable as refusal:
        typed = {"cards": cards or ""} if deal == "custom" else {"deal": deal}
        return choice_page(visit, find_rules(rules), refusal, **typed)
    if (rules, deal) != (dealt.rules.name, str(dealt.number or "custom")):
        return redirect(visit.request, addresses.of_deal(dealt))
    game = game_actions.latest(visit, dealt, purposes.read(visit.request.query_params.get("for", ""), dealt))
    note = _note_for(game, notices.waiting(visit.request))
    return view.show(visit, TableView(game, note), picked=pick)


@router.get("/game/{game_id}")
def open_game(visit: CurrentVisit, game_id: str, pick: str = "") -> Response:
    """A saved game's own page, whose address says nothing of its deal."""
    return view.show(visit, TableView(game_actions.to_show(visit, Press(game=game_id))), picked=pick)


def _note_for(game: Game, notice: str) -> Note | None:
    """Turns a notice that the previous page left into a note under the table."""
    match notice.split("."):
        case ["answering"] if not game.moves:
            return Note(Reason("answering"), "plain")
        case ["better", move] if move in game.position.moves:
            why = Reason("better_here", move=move, family=game.family)
            return Note(why, shown_move=move, offered_move=move)
    return None


@router.get("/table/record")
def record(visit: CurrentVisit) -> Response:
    """The heading's "best so far", which the page fetches again when it may have changed."""
    game = game_actions.named(visit, Press.read(visit.request.query_params))
    return page(visit, "boards/record.html", leader=boards.leader(visit, game.deal), player=visit.player)
