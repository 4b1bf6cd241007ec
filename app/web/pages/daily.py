"""The daily deals and their calendar."""

from calendar import Calendar
from datetime import timedelta

from fastapi import APIRouter, Response

from app.analysis.daily import FIRST_DAY
from app.web import addresses
from app.web.actions import days, games
from app.web.rendering import page, redirect
from app.web.views import table
from app.web.visit import CurrentVisit

router = APIRouter(prefix="/daily")


@router.get("")
def calendar(visit: CurrentVisit, month: str = "") -> Response:
    today = visit.today
    first = days.read_month(month, today)
    earlier, later = first - timedelta(days=1), (first + timedelta(days=31)).replace(day=1)
    return page(
        visit.request,
        "daily.html",
        days=days.standing_days(visit),
        today=today,
        month=first,
        weeks=Calendar().monthdatescalendar(first.year, first.month),
        earlier=earlier if earlier >= FIRST_DAY else None,
        later=later if later <= today else None,
    )


@router.get("/{rules}")
def todays_deal(visit: CurrentVisit, rules: str) -> Response:
    """The dated address means the same cards after midnight, for a reload and for a friend."""
    return redirect(visit.request, addresses.of_daily(days.find_daily_rules(rules), visit.today))


@router.get("/{rules}/{date}")
def days_deal(visit: CurrentVisit, rules: str, date: str) -> Response:
    deal = days.deal_of(visit, days.find_daily_rules(rules), days.read_day(date, visit.today))
    return table.show(visit, games.latest(visit, deal))
