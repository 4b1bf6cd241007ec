"""What the end of a game shows besides its score."""

from dataclasses import dataclass

from app.store import boards, days, finishes
from app.store.aid import RANKED_PURPOSES
from app.store.boards import Board, Entry
from app.store.finishes import Finish
from app.store.games import SavedGame
from app.store.players import Player
from app.store.statistics import daily_streak
from app.web.visit import Visit


@dataclass(frozen=True)
class Result:
    player: Player
    finish: Finish
    board: Board | None = None  # One that holds this result, if such games are ranked.
    entry: Entry | None = None
    streak: int = 0


def of(visit: Visit, game: SavedGame) -> Result | None:
    if game.finish_id is None:
        return None
    deal = game.deal
    with visit.reading() as (records, player):
        if player is None:
            return None
        finish = finishes.get(records, game.finish_id)
        if game.purpose.kind not in RANKED_PURPOSES:
            return Result(player, finish)
        if (day := game.purpose.day) and days.on_boards(records, [finish]):
            board = Board.daily(deal.rules, day, finish.aid.first_board)
        else:
            board = Board.current(deal.rules, deal.number, "all", finish.aid.first_board, visit.today)
        days_played = days.played(records, player, deal.rules) if game.purpose.day else {}
        entry = boards.entry_of(records, board, player.id)
    return Result(player, finish, board, entry, daily_streak(days_played, visit.today))
