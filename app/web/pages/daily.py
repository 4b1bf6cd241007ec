"""The daily deals, the daily puzzle and their calendar."""

from calendar import Calendar
from datetime import timedelta

from fastapi import APIRouter, Response

from app.analysis.daily import FIRST_DAY
from app.analysis.puzzle import PILES
from app.web import addresses, zones
from app.web.actions import days, fields, games, puzzles
from app.web.rendering import page, redirect
from app.web.views import day_notes, spread, table
from app.web.visit import CurrentVisit

router = APIRouter(prefix="/daily")


@router.get("")
def calendar(visit: CurrentVisit, month: str = "") -> Response:
    today = zones.today_of(visit)
    first = days.read_month(visit, month)
    earlier, later = first - timedelta(days=1), (first + timedelta(days=31)).replace(day=1)
    return page(
        visit.request,
        "daily.html",
        days=days.standing_days(visit),
        today=today,
        until_next=days.until_tomorrow(visit),
        puzzle_piles=PILES,
        puzzle_solved=puzzles.is_solved_today(visit),
        month=first,
        weeks=Calendar().monthdatescalendar(first.year, first.month),
        earlier=earlier if earlier >= FIRST_DAY else None,
        later=later if later <= today else None,
    )


@router.get("/puzzle")
def todays_puzzle(visit: CurrentVisit) -> Response:
    return redirect(visit.request, f"/daily/puzzle/{zones.today_of(visit)}")


@router.get("/puzzle/{date}")
def days_puzzle(visit: CurrentVisit, date: str) -> Response:
    puzzle = puzzles.of_day(days.open_day(visit, date))
    game = games.latest(visit, puzzle.deal, puzzle.purpose)
    return table.show(visit, game, day_notes.on_opening(visit, game))


@router.get("/{rules}")
def todays_deal(visit: CurrentVisit, rules: str) -> Response:
    """The dated address means the same cards after midnight, for a reload and for a friend."""
    return redirect(visit.request, addresses.of_daily(days.find_daily_rules(rules), zones.today_of(visit)))


@router.get("/{rules}/{date}")
def days_deal(visit: CurrentVisit, rules: str, date: str) -> Response:
    game = games.latest(visit, days.deal_of(visit, days.find_daily_rules(rules), days.open_day(visit, date)))
    return table.show(visit, game, day_notes.on_opening(visit, game))


@router.get("/{rules}/{date}/results")
def days_results(visit: CurrentVisit, rules: str, date: str) -> Response:
    field = fields.of_day(visit, days.find_daily_rules(rules), days.open_day(visit, date))
    return page(
        visit.request, "daily_results.html", field=field, bands=spread.bands(field.spread, field.rules.family)
    )
