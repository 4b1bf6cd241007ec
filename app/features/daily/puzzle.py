"""The puzzle of the day. It is not ranked, and any past one can still be solved."""

from datetime import date

from app.engine.game import Deal, Game
from app.engine.purpose import Purpose
from app.features.daily.deal_numbers import FIRST_DAY
from app.games.accordion.puzzle import PILES, daily_row
from app.games.rule_sets import RULE_SETS

RULES = RULE_SETS["accordion"]


def of_day(day: date) -> Game:
    return Game(Deal(RULES, daily_row(day)), purpose=Purpose("puzzle", day.isoformat()))


def is_of_day(deal: Deal, subject: str) -> bool:
    try:
        day = date.fromisoformat(subject)
    except ValueError:
        return False
    is_possible = subject == day.isoformat() and day >= FIRST_DAY and len(deal.deck) == PILES
    return is_possible and deal == of_day(day).deal
