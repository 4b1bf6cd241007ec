"""The addresses of the boards."""

from app.features.boards.store import Board
from app.play.addresses import with_query
from app.play.aid import USUAL_BOARD, Aid


def board_address(board: Board, period: str | None = None, most_aid: Aid | None = None) -> str:
    """The board's page, or that of its neighbour with another period or aid."""
    period = period or board.period
    most_aid = board.most_aid if most_aid is None else most_aid
    path = f"/leaderboard/{board.rules.name}"
    if period == "daily":
        path += f"/daily/{board.since}"
    elif board.number:
        path += f"/{board.number}"
    return with_query(
        path,
        period=period if period in ("today", "week") else "",
        aid="" if most_aid == USUAL_BOARD else most_aid.label,
    )
