"""The daily deals, the daily puzzle and their calendar."""

from calendar import Calendar
from datetime import date, timedelta

from fastapi import APIRouter, Response

from app.engine.rule_set import RuleSet
from app.features.coach import grades
from app.features.daily import actions, notes, results
from app.features.daily import puzzle as puzzles
from app.features.daily.deal_numbers import FIRST_DAY
from app.platform.web.rendering import redirect
from app.play import actions as game_actions
from app.play import zones
from app.play.pages import page
from app.play.table_view import TableView
from app.play.visit import CurrentVisit, Visit

router = APIRouter(prefix="/daily")


def daily_address(rules: RuleSet, day: date) -> str:
    return f"/daily/{rules.name}/{day}"


@router.get("")
def calendar(visit: CurrentVisit, month: str = "") -> Response:
    today = zones.today_of(visit)
    first = actions.read_month(visit, month)
    earlier, later = first - timedelta(days=1), (first + timedelta(days=31)).replace(day=1)
    return page(
        visit,
        "daily/calendar.html",
        days=actions.own_days(visit),
        today=today,
        until_next=actions.until_tomorrow(visit),
        month=first,
        weeks=Calendar().monthdatescalendar(first.year, first.month),
        earlier=earlier if earlier >= FIRST_DAY else None,
        later=later if later <= today else None,
    )


@router.get("/puzzle")
def todays_puzzle(visit: CurrentVisit) -> Response:
    return redirect(visit.request, f"/daily/puzzle/{zones.today_of(visit)}")


def days_puzzle(visit: Visit, date: str) -> TableView:
    puzzle = puzzles.of_day(actions.open_day(visit, date))
    game = game_actions.latest(visit, puzzle.deal, puzzle.purpose)
    return TableView(game, notes.on_opening(visit, game))


@router.get("/{rules}")
def todays_deal(visit: CurrentVisit, rules: str) -> Response:
    """The dated address means the same cards after midnight, for a reload and for a friend."""
    return redirect(visit.request, daily_address(actions.find_daily_rules(rules), zones.today_of(visit)))


def days_deal(visit: Visit, rules: str, date: str) -> TableView:
    game = game_actions.latest(
        visit, actions.deal_of(visit, actions.find_daily_rules(rules), actions.open_day(visit, date))
    )
    return TableView(game, notes.on_opening(visit, game))


@router.get("/{rules}/{date}/results")
def days_results(visit: CurrentVisit, rules: str, date: str) -> Response:
    daily = results.of_day(visit, actions.find_daily_rules(rules), actions.open_day(visit, date))
    par = grades.known_par(visit, daily.first.game.deal) if daily.first else None
    return page(visit, "daily/results.html", daily=daily, par=par)
