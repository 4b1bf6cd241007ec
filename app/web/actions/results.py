"""What the end of a game shows besides its score."""

from dataclasses import dataclass

from app.store import boards, duels, finishes
from app.store.aid import is_ranked
from app.store.boards import Board, Entry
from app.store.duels import Duel
from app.store.finishes import Finish
from app.store.games import SavedGame
from app.store.players import Player
from app.web.actions import fields
from app.web.actions.fields import Field
from app.web.visit import Visit


@dataclass(frozen=True)
class Result:
    player: Player
    finish: Finish
    duel: Duel | None  # The challenge that it answers.
    board: Board | None = None  # One that holds this result, if such games are ranked.
    entry: Entry | None = None
    field: Field | None = None  # Of a daily deal.


def of(visit: Visit, game: SavedGame) -> Result | None:
    if game.finish_id is None:
        return None
    deal = game.deal
    with visit.reading() as (records, player):
        if player is None:
            return None
        finish = finishes.get(records, game.finish_id)
        duel = duels.ended_by(records, player, finish)
        if not is_ranked(game):
            return Result(player, finish, duel)
        board = Board.current(deal.rules, deal.number, "all", finish.aid.first_board, visit.today)
        day = game.purpose.day
        field = fields.read(visit, records, player, deal.rules, day) if day else None
        return Result(player, finish, duel, board, boards.entry_of(records, board, player.id), field)
