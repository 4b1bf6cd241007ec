"""Reading a leaderboard."""

from dataclasses import dataclass
from typing import get_args

from app.engine.deals import read_deal_number
from app.engine.errors import Unreadable, quoted
from app.engine.game import Deal
from app.engine.sentence import Sentence
from app.features.boards import store
from app.features.boards.store import Board, Entry, Period
from app.games.rule_sets import find_rules
from app.play.aid import USUAL_BOARD, Aid
from app.play.players import namesakes
from app.play.visit import Visit

BOARD_ROWS = 50
_FOLDED_ROWS = 10


@dataclass(frozen=True)
class Ranking:
    """A board as pages show it. Each list is its top, and the viewer's own entry however far down it is."""

    board: Board
    rows: list[Entry]
    folded: list[Entry]  # The games that were too fast for a person.
    own: Entry | None

    @property
    def tags(self) -> dict[str, str]:
        return namesakes.tags({entry.player_id: entry.name for entry in self.rows + self.folded})


def read_aid(text: str) -> Aid:
    for level in Aid:
        if level.label == (text.strip().lower() or USUAL_BOARD.label):
            return level
    raise Unreadable(Sentence("%(text)s is not a level of aid. Use none, undo or solver.", text=quoted(text)))


def read_board(visit: Visit, rules: str, deal: str, period: str, most_aid: str) -> Board:
    rule_set = find_rules(rules)
    number = read_deal_number(deal) if deal else None
    for known in get_args(Period):
        if known == (period.strip().lower() or "all"):
            return Board.current(rule_set, number, known, read_aid(most_aid), visit.today)
    raise Unreadable(Sentence("%(text)s is not a period. Use today, week or all.", text=quoted(period)))


def entries(visit: Visit, board: Board) -> list[Entry]:
    """The top of the board, including games that were too fast."""
    with visit.site.database.reading() as records:
        return store.top(records, board, BOARD_ROWS)


def ranking(visit: Visit, board: Board, count: int = BOARD_ROWS) -> Ranking:
    with visit.reading() as (records, player):
        rows = store.top(records, board, count)
        if folded := [entry for entry in rows if entry.is_too_fast][:_FOLDED_ROWS]:
            rows = store.top(records, board, count, by_hand=True)
        own = next((entry for entry in rows + folded if player and entry.player_id == player.id), None)
        if player and not own and (own := store.entry_of(records, board, player.id)):
            (folded if own.is_too_fast else rows).append(own)
        return Ranking(board, rows, folded, own)


def leader(visit: Visit, deal: Deal) -> Entry | None:
    if deal.number is None:
        return None
    board = Board.current(deal.rules, deal.number, "all", USUAL_BOARD, visit.today)
    with visit.site.database.reading() as records:
        return next(iter(store.top(records, board, 1, by_hand=True)), None)
