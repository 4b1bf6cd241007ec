"""The weekly league."""

from fastapi import APIRouter, Response

from app.features.daily.deal_numbers import DAILY_RULES
from app.features.league import actions
from app.features.races import actions as races
from app.platform.web.rendering import redirect
from app.play.pages import page
from app.play.visit import CurrentVisit, Visit

router = APIRouter()


@router.get("/league")
def first_league(visit: CurrentVisit) -> Response:
    return redirect(visit.request, f"/league/{DAILY_RULES[0].name}")


@router.get("/league/{rules}")
def everyones_league(
    visit: CurrentVisit, rules: str, week: str = "", club: str = "", aid: str = ""
) -> Response:
    return _show(visit, rules, week, club, aid)


@router.get("/clubs/{club}")
def clubs_league(visit: CurrentVisit, club: str, rules: str = "", week: str = "", aid: str = "") -> Response:
    return _show(visit, rules or DAILY_RULES[0].name, week, club, aid)


def _show(visit: Visit, rules: str, week: str, club: str, aid: str) -> Response:
    shown = actions.whole(visit, actions.read_week(visit, rules, week), club, actions.read_view(aid))
    return page(
        visit,
        "league/week.html",
        league=shown,
        race=races.open_in(visit, shown.club) if shown.club else None,
        DAILY_RULES=DAILY_RULES,
        NAMED_WINNERS=actions.NAMED_WINNERS,
    )
