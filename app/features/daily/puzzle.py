"""The puzzle of the day. It is not ranked, and any past one can still be solved."""

from datetime import date

from sqlmodel import bindparam, col, select

from app.engine.game import Deal, Game
from app.engine.purpose import Purpose
from app.features.daily.deal_numbers import FIRST_DAY
from app.games.accordion.puzzle import PILES, daily_row
from app.games.rule_sets import RULE_SETS
from app.play import zones
from app.play.rows import FinishRow, GameRow
from app.play.visit import Visit

RULES = RULE_SETS["accordion"]

_GAMES = select(GameRow.id).filter_by(
    player_id=bindparam("player"), purpose="puzzle", subject=bindparam("day")
)
_WIN = (
    select(FinishRow.id)
    .where(col(FinishRow.game_id).in_(_GAMES))
    .filter_by(score=RULES.family.winning_score)
    .limit(1)
)


def of_day(day: date) -> Game:
    return Game(Deal(RULES, daily_row(day)), purpose=Purpose("puzzle", day.isoformat()))


def is_of_day(deal: Deal, subject: str) -> bool:
    try:
        day = date.fromisoformat(subject)
    except ValueError:
        return False
    is_possible = subject == day.isoformat() and day >= FIRST_DAY and len(deal.deck) == PILES
    return is_possible and deal == of_day(day).deal


def is_solved_today(visit: Visit) -> bool:
    """Whether the player has won today's puzzle, with any help, since it is not ranked."""
    day = zones.today_of(visit).isoformat()
    with visit.reading() as (records, player):
        return bool(player and records.exec(_WIN, params={"player": player.id, "day": day}).first())
