"""The home page and the help pages."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from app.features.boards import actions as boards
from app.features.daily import puzzle
from app.features.daily.actions import standing_days
from app.features.learn import actions as course
from app.features.learn.lessons import LESSONS
from app.games.rule_sets import classic_rule_sets, find_rules
from app.platform.web.assets import asset
from app.platform.web.rendering import page, redirect
from app.play import history, strict
from app.play.visit import CurrentVisit

router = APIRouter()

_GAMES_TO_RESUME = 4
_BEST_FEW = 3


@router.get("/")
def home(visit: CurrentVisit) -> Response:
    strict.catch_up_player(visit)
    with visit.reading() as (records, player):
        unfinished = history.unfinished(records, player, _GAMES_TO_RESUME + len(LESSONS)) if player else []
        resumable = [
            rules for rules in classic_rule_sets() if player and history.in_hand(records, player, rules)
        ]
    return page(
        visit.request,
        "site/home.html",
        is_newcomer=player is None,
        unfinished=[game for game in unfinished if not course.is_done(game)][:_GAMES_TO_RESUME],
        resumable=resumable,
        todays_best=[boards.todays_best(visit, rules, _BEST_FEW) for rules in classic_rule_sets()],
        now=visit.now,
        days=standing_days(visit),
        has_solved_the_puzzle=puzzle.is_solved_today(visit),
    )


@router.get("/how-to-play")
def how_to_play_first_game(visit: CurrentVisit) -> Response:
    return redirect(visit.request, "/how-to-play/accordion")


@router.get("/how-to-play/{rules}")
def how_to_play(visit: CurrentVisit, rules: str) -> Response:
    return page(visit.request, "site/guide.html", rules=find_rules(rules))


@router.get("/faq")
def faq(visit: CurrentVisit) -> Response:
    return page(visit.request, "site/faq.html")


@router.get("/about")
def about(visit: CurrentVisit) -> Response:
    return page(visit.request, "site/about.html")


@router.get("/favicon.ico")
def favicon(visit: CurrentVisit) -> Response:
    return redirect(visit.request, asset("art/logo.svg"))


@router.get("/robots.txt")
def robots() -> Response:
    """These lead to endless new deals."""
    return PlainTextResponse("User-agent: *\nDisallow: /new/\nDisallow: /endgames/\n")
