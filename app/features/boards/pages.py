"""Leaderboards."""

from fastapi import APIRouter, Response

from app.features.boards import actions
from app.features.boards.store import Board
from app.features.daily import actions as days
from app.games.rule_sets import classic_rule_sets
from app.play import zones
from app.play.pages import page
from app.play.visit import CurrentVisit

router = APIRouter(prefix="/leaderboard")

_OVERVIEW_ROWS = 10


@router.get("")
def overview(visit: CurrentVisit, period: str = "", aid: str = "") -> Response:
    """Today's deals, where everyone had the same cards, and below them all deals."""
    any_deal = [actions.read_board(visit, rules.name, "", period, aid) for rules in classic_rule_sets()]
    today = [Board.daily(board.rules, zones.today_of(visit), board.most_aid) for board in any_deal]
    todays, others = (
        [actions.ranking(visit, board, _OVERVIEW_ROWS) for board in each] for each in (today, any_deal)
    )
    return page(visit, "boards/overview.html", todays=todays, others=others)


@router.get("/{rules}")
@router.get("/{rules}/{deal}")
def leaderboard(visit: CurrentVisit, rules: str, deal: str = "", period: str = "", aid: str = "") -> Response:
    board = actions.read_board(visit, rules, deal, period, aid)
    return page(visit, "boards/board.html", ranking=actions.ranking(visit, board))


@router.get("/{rules}/daily/{date}")
def daily_leaderboard(visit: CurrentVisit, rules: str, date: str, aid: str = "") -> Response:
    board = Board.daily(days.find_daily_rules(rules), days.open_day(visit, date), actions.read_aid(aid))
    return page(visit, "boards/board.html", ranking=actions.ranking(visit, board))
