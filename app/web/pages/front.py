"""The home page, the help pages and the health check."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from app.rules.rule_sets import CLASSIC_RULE_SETS, find_rules
from app.store import attempts, players
from app.web.actions.days import standing_days
from app.web.assets import asset
from app.web.rendering import page, redirect
from app.web.visit import CurrentVisit

router = APIRouter()

_GAMES_TO_RESUME = 4


@router.get("/")
def home(visit: CurrentVisit) -> Response:
    with visit.reading() as (connection, player):
        unfinished = attempts.unfinished(connection, player, _GAMES_TO_RESUME) if player else []
        resumable = [
            rules
            for rules in CLASSIC_RULE_SETS
            if player and attempts.unfinished(connection, player, 1, rules)
        ]
    return page(
        visit.request,
        "home.html",
        unfinished=unfinished,
        resumable=resumable,
        days=standing_days(visit),
        today=visit.today,
    )


@router.get("/how-to-play")
def how_to_play_first_game(visit: CurrentVisit) -> Response:
    return redirect(visit.request, "/how-to-play/accordion")


@router.get("/how-to-play/{rules}")
def how_to_play(visit: CurrentVisit, rules: str) -> Response:
    rule_set = find_rules(rules)
    return page(visit.request, f"help/{rule_set.family.name}.html", rules=rule_set)


@router.get("/faq")
def faq(visit: CurrentVisit) -> Response:
    return page(visit.request, "help/faq.html")


@router.get("/about")
def about(visit: CurrentVisit) -> Response:
    return page(visit.request, "help/about.html")


@router.get("/healthz")
def health(visit: CurrentVisit) -> dict[str, str]:
    with visit.site.database.reading() as connection:
        players.find(connection, token="")  # Any look-up that reads a real table will do.
    return {"status": "ok"}


@router.get("/favicon.ico")
def favicon(visit: CurrentVisit) -> Response:
    return redirect(visit.request, asset("art/logo.svg"))


@router.get("/robots.txt")
def robots() -> Response:
    """These lead to endless new deals."""
    return PlainTextResponse("User-agent: *\nDisallow: /new/\nDisallow: /endgames/\n")
