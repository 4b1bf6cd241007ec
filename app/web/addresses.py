"""The addresses of things."""

from datetime import date
from urllib.parse import urlencode

from app.game import Deal
from app.rules.rule_sets import RuleSet
from app.store.boards import Board
from app.store.tables import Aid


def of_deal(deal: Deal, **query: str) -> str:
    if deal.number is None:
        return _with_query(f"/play/{deal.rules.name}/custom", cards=" ".join(deal.deck), **query)
    return _with_query(f"/play/{deal.rules.name}/{deal.number}", **query)


def of_daily(rules: RuleSet, day: date) -> str:
    return f"/daily/{rules.name}/{day}"


def of_board(board: Board, period: str | None = None, most_aid: Aid | None = None) -> str:
    """The board's page, or that of its neighbour with another period or aid."""
    period = period or board.period
    most_aid = board.most_aid if most_aid is None else most_aid
    path = f"/leaderboard/{board.rules.name}"
    if period == "daily":
        path += f"/daily/{board.since}"
    elif board.number:
        path += f"/{board.number}"
    return _with_query(
        path,
        period=period if period in ("today", "week") else "",
        aid="" if most_aid == Aid.UNDO else most_aid.label,
    )


def _with_query(path: str, **query: str) -> str:
    given = {name: value for name, value in query.items() if value}
    return f"{path}?{urlencode(given)}" if given else path
