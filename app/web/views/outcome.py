"""What the end of a game shows besides its score."""

from dataclasses import dataclass, replace
from datetime import date

from app.store import boards, dailies, finishes
from app.store.attempts import Attempt
from app.store.boards import Board, Entry
from app.store.finishes import Finish
from app.store.players import Player
from app.store.statistics import daily_streak
from app.store.tables import Aid
from app.web.visit import Visit


@dataclass(frozen=True)
class Outcome:
    player: Player
    finish: Finish
    board: Board | None = None  # One that holds this result. Typed cards have none.
    entry: Entry | None = None
    day: date | None = None  # If this is a daily deal.
    streak: int = 0


def outcome_of(visit: Visit, attempt: Attempt) -> Outcome | None:
    if attempt.finish_id is None:
        return None
    deal = attempt.game.deal
    with visit.reading() as (connection, player):
        if player is None:
            return None
        finish, _ = finishes.get(connection, attempt.finish_id)
        outcome = Outcome(player, finish)
        if deal.number is None:
            return outcome
        most_aid = max(finish.aid, Aid.UNDO)
        board = Board.current(deal.rules, deal.number, "all", most_aid, visit.today)
        if day := dailies.day_of(connection, deal):
            days_played = boards.daily_scores(connection, player.id, deal.rules)
            outcome = replace(outcome, day=day, streak=daily_streak(days_played, visit.today))
            if finish.begun_at.date() == day:
                board = Board.daily(deal.rules, day, most_aid)
        return replace(outcome, board=board, entry=boards.entry_of(connection, board, player.id))
