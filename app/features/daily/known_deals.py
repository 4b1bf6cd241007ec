"""Remembers each daily deal, so that boards and pages can tell one without the solver."""

from datetime import date

from sqlmodel import bindparam, col, select

from app.engine.game import Deal
from app.engine.purpose import Purpose
from app.engine.rule_set import RuleSet
from app.features.daily.rows import DailyRow
from app.platform.database.connection import Records, upsert

_DAYS = select(col(DailyRow.day)).filter_by(rules=bindparam("rules"), deal=bindparam("deal"))


def number_of(records: Records, rules: RuleSet, day: date) -> int | None:
    row = records.get(DailyRow, (rules.name, day))
    return int(row.deal) if row else None


def purpose_of(records: Records, deal: Deal) -> Purpose | None:
    """The daily that this deal is, if any. If two days have the same deal, it is the later."""
    # Asked for the maximum, SQLite would walk back through every day.
    days = records.exec(_DAYS, params={"rules": deal.rules.name, "deal": str(deal.number)})
    return max((Purpose("daily", day.isoformat()) for day in days), default=None)


def remember(records: Records, rules: RuleSet, day: date, number: int) -> None:
    row = {"rules": rules.name, "day": day, "deal": str(number)}
    records.exec(upsert(records.dialect, DailyRow).values(row).on_conflict_do_nothing())
