"""What the boards show on shared pages."""

from app.features.boards import actions, store
from app.features.boards.store import Board
from app.features.daily.dates import day_of
from app.games.rule_sets import classic_rule_sets
from app.play import zones
from app.play.aid import USUAL_BOARD
from app.play.feature import Part
from app.play.finishes import Finish
from app.play.purposes import terms_of
from app.play.visit import Visit

_BEST_FEW = 3


def _todays_best(visit: Visit) -> dict[str, object] | None:
    boards = [Board.daily(rules, zones.today_of(visit), USUAL_BOARD) for rules in classic_rule_sets()]
    rankings = [ranking for board in boards if (ranking := actions.ranking(visit, board, _BEST_FEW)).rows]
    return {"rankings": rankings} if rankings else None


def _place(visit: Visit, finish: Finish) -> dict[str, object] | None:
    """A daily deal has its day's results instead, and a strict game its rating or its standings."""
    terms = terms_of(finish.game)
    if not terms.is_ranked or terms.is_strict or day_of(finish.game):
        return None
    most_aid = max(finish.aid, USUAL_BOARD)
    board = Board.current(finish.rules, finish.game.deal.number, "all", most_aid, visit.today)
    with visit.site.database.reading() as records:
        return {"board": board, "entry": store.entry_of(records, board, finish.player_id), "finish": finish}


PARTS = [
    Part("home", "boards/todays_best.html", _todays_best, order=30),
    Part("result", "boards/place.html", _place),
]
