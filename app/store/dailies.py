"""Remembers each daily deal, so that boards and pages can tell one without the solver."""

from datetime import date

from sqlalchemy import Connection, bindparam, select

from app.game import Deal
from app.rules.rule_sets import RuleSet
from app.store.database import upsert
from app.store.tables import DAILIES

_NUMBER = select(DAILIES.c.deal).filter_by(rules=bindparam("rules"), day=bindparam("day"))


def number_of(connection: Connection, rules: RuleSet, day: date) -> int | None:
    number = connection.scalar(_NUMBER, {"rules": rules.name, "day": day})
    return int(number) if number else None


def day_of(connection: Connection, deal: Deal) -> date | None:
    query = select(DAILIES.c.day).where(
        DAILIES.c.rules == deal.rules.name, DAILIES.c.deal == str(deal.number)
    )
    day: date | None = connection.scalar(query.order_by(DAILIES.c.day.desc()))
    return day


def remember(connection: Connection, rules: RuleSet, day: date, number: int) -> None:
    row = {"rules": rules.name, "day": day, "deal": str(number)}
    connection.execute(upsert(connection.dialect.name, DAILIES).on_conflict_do_nothing(), row)
