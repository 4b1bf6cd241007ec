"""Leaderboards."""

from fastapi import APIRouter, Response

from app.rules.rule_sets import classic_rule_sets
from app.store.boards import Board
from app.web.actions import days, rankings
from app.web.rendering import page
from app.web.visit import CurrentVisit

router = APIRouter(prefix="/leaderboard")

_OVERVIEW_ROWS = 10


@router.get("")
def overview(visit: CurrentVisit, period: str = "", aid: str = "") -> Response:
    boards = [rankings.read_board(visit, rules.name, "", period, aid) for rules in classic_rule_sets()]
    tops = [rankings.ranking(visit, board, _OVERVIEW_ROWS) for board in boards]
    return page(visit.request, "leaderboards.html", rankings=tops)


@router.get("/{rules}")
@router.get("/{rules}/{deal}")
def leaderboard(visit: CurrentVisit, rules: str, deal: str = "", period: str = "", aid: str = "") -> Response:
    board = rankings.read_board(visit, rules, deal, period, aid)
    return page(visit.request, "leaderboard.html", ranking=rankings.ranking(visit, board))


@router.get("/{rules}/daily/{date}")
def daily_leaderboard(visit: CurrentVisit, rules: str, date: str, aid: str = "") -> Response:
    board = Board.daily(days.find_daily_rules(rules), days.open_day(visit, date), rankings.read_aid(aid))
    return page(visit.request, "leaderboard.html", ranking=rankings.ranking(visit, board))
