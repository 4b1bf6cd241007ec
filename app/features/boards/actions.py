"""Reading a leaderboard."""

from dataclasses import dataclass
from typing import Literal, get_args

from app.engine.deals import read_deal_number
from app.engine.errors import Unreadable, quoted
from app.engine.game import Deal
from app.engine.rule_set import RuleSet
from app.features.boards import store
from app.features.boards.store import Board, Entry, Period
from app.features.daily import dates, known_deals
from app.games.rule_sets import find_rules
from app.platform.database.connection import Records
from app.play import aid
from app.play import store as games
from app.play.aid import USUAL_BOARD, Aid
from app.play.players import namesakes
from app.play.players.store import Player
from app.play.visit import Visit
from app.play.zones import zone_of

BOARD_ROWS = 50

Obstacle = Literal["day is over", "too much aid", "hidden"]


@dataclass(frozen=True)
class Ranking:
    """A board as pages show it. Each list is its top, and the viewer's own entry however far down it is."""

    board: Board
    rows: list[Entry]
    folded: list[Entry]  # The games at a program's pace.
    own: Entry | None
    obstacle: Obstacle | None = None  # With no rows: why the viewer's next finish would not stand there.

    @property
    def tags(self) -> dict[str, str]:
        return namesakes.tags({entry.player_id: entry.name for entry in self.rows + self.folded})


def read_aid(text: str) -> Aid:
    for level in Aid:
        if level.label == (text.strip().lower() or USUAL_BOARD.label):
            return level
    raise Unreadable(f"{quoted(text)} is not a level of aid. Use none, undo or solver.")


def read_board(visit: Visit, rules: str, deal: str, period: str, most_aid: str) -> Board:
    rule_set = find_rules(rules)
    number = read_deal_number(deal) if deal else None
    for known in get_args(Period):
        if known == (period.strip().lower() or "all"):
            return Board.current(rule_set, number, known, read_aid(most_aid), visit.today)
    raise Unreadable(f"{quoted(period)} is not a period. Use today, week or all.")


def entries(visit: Visit, board: Board) -> list[Entry]:
    """The top of the board, at any pace."""
    with visit.site.database.reading() as records:
        return store.top(records, board, BOARD_ROWS)


def ranking(visit: Visit, board: Board, count: int = BOARD_ROWS) -> Ranking:
    with visit.reading() as (records, player):
        rows = store.top(records, board, count)
        if folded := [entry for entry in rows if entry.is_programs]:
            rows = store.top(records, board, count, by_hand=True)
        own = next((entry for entry in rows + folded if player and entry.player_id == player.id), None)
        if player and not own and (own := store.entry_of(records, board, player.id)):
            (folded if own.is_programs else rows).append(own)
        return Ranking(board, rows, folded, own, None if rows else _obstacle(visit, records, player, board))


def todays_best(visit: Visit, rules: RuleSet, count: int) -> Ranking:
    return ranking(visit, read_board(visit, rules.name, "", "today", ""), count)


def leader(visit: Visit, deal: Deal) -> Entry | None:
    if deal.number is None:
        return None
    board = Board.current(deal.rules, deal.number, "all", USUAL_BOARD, visit.today)
    with visit.site.database.reading() as records:
        return next(iter(store.top(records, board, 1, by_hand=True)), None)


def _obstacle(visit: Visit, records: Records, player: Player | None, board: Board) -> Obstacle | None:
    number = board.number
    if board.period == "daily":
        if not dates.is_in_time(board.since, visit.now, zone_of(visit)):
            return "day is over"
        number = known_deals.number_of(records, board.rules, board.since)
    if player is None:
        return None
    if player.hidden:
        return "hidden"
    if number is None:
        return None
    deal = Deal.numbered(board.rules, number)
    game = games.latest(records, player, deal)
    is_under_way = game is not None and game.begun_at is not None and not game.outcome.is_over
    help_had = game.aid if game and is_under_way else aid.brought_to(records, player, deal)
    return "too much aid" if help_had > board.most_aid else None
