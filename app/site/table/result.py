"""What the end of a game shows besides its score."""

from dataclasses import dataclass

from app.features.boards import store as boards
from app.features.boards.store import Board, Entry
from app.features.challenges import store as challenges
from app.features.challenges.store import TakenChallenge
from app.features.coach import summary
from app.features.daily import results
from app.features.daily.results import DayResults
from app.features.practice import actions as practice
from app.play import finishes
from app.play.finishes import Finish
from app.play.players.store import Player
from app.play.purposes import terms_of
from app.play.store import SavedGame
from app.play.visit import Visit


@dataclass(frozen=True)
class Result:
    player: Player
    finish: Finish
    taken: TakenChallenge | None  # The challenge that it answers.
    board: Board | None = None  # One that holds this result, if such games are ranked.
    entry: Entry | None = None
    daily: DayResults | None = None  # Of a daily deal.


def of(visit: Visit, game: SavedGame) -> Result | None:
    if game.finish_id is None:
        return None
    deal = game.deal
    with visit.reading() as (records, player):
        if player is None:
            return None
        finish = finishes.get(records, game.finish_id)
        taken = challenges.ended_by(records, player, finish)
        if not terms_of(game).is_ranked:
            return Result(player, finish, taken)
        board = Board.current(deal.rules, deal.number, "all", finish.aid.first_board, visit.today)
        day = game.purpose.day
        daily = results.read(visit, records, player, deal.rules, day) if day else None
        return Result(player, finish, taken, board, boards.entry_of(records, board, player.id), daily)


def summary_of(visit: Visit, game: SavedGame) -> summary.Summary | None:
    """What the coach makes of a finished game, if that is known in a moment. Practice keeps its mistakes."""
    found = summary.of(visit, game)
    if found and game.finish_id:
        practice.keep_mistakes(visit, game.finish_id, found)
    return found
