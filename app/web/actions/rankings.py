"""Reading a leaderboard."""

from dataclasses import dataclass
from typing import get_args

from app.game import Deal
from app.rules.deals import read_deal_number
from app.rules.errors import Unreadable, quoted
from app.rules.rule_sets import find_rules
from app.store import boards
from app.store.aid import USUAL_BOARD, Aid
from app.store.boards import Board, Entry, Period
from app.web.visit import Visit

BOARD_ROWS = 50


@dataclass(frozen=True)
class Ranking:
    board: Board
    entries: list[Entry]
    own: Entry | None


def read_aid(text: str) -> Aid:
    for aid in Aid:
        if aid.label == (text.strip().lower() or USUAL_BOARD.label):
            return aid
    raise Unreadable(f"{quoted(text)} is not a level of aid. Use none, undo or solver.")


def read_board(visit: Visit, rules: str, deal: str, period: str, aid: str) -> Board:
    rule_set = find_rules(rules)
    number = read_deal_number(deal) if deal else None
    for known in get_args(Period):
        if known == (period.strip().lower() or "all"):
            return Board.current(rule_set, number, known, read_aid(aid), visit.today)
    raise Unreadable(f"{quoted(period)} is not a period. Use today, week or all.")


def ranking(visit: Visit, board: Board, rows: int = BOARD_ROWS) -> Ranking:
    with visit.reading() as (records, player):
        entries = boards.top(records, board, rows)
        if player is None:
            return Ranking(board, entries, None)
        listed = next((entry for entry in entries if entry.player_id == player.id), None)
        return Ranking(board, entries, listed or boards.entry_of(records, board, player.id))


def leader(visit: Visit, deal: Deal) -> Entry | None:
    if deal.number is None:
        return None
    board = Board.current(deal.rules, deal.number, "all", USUAL_BOARD, visit.today)
    with visit.site.database.reading() as records:
        return next(iter(boards.top(records, board, 1)), None)
