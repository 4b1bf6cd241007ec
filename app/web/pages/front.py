"""The home page, the help pages and the health check."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from app.rules.rule_sets import classic_rule_sets, find_rules
from app.store import games, players
from app.web.actions.days import standing_days
from app.web.assets import asset
from app.web.rendering import page, redirect
from app.web.visit import CurrentVisit

router = APIRouter()

_GAMES_TO_RESUME = 4


@router.get("/")
def home(visit: CurrentVisit) -> Response:
    with visit.reading() as (records, player):
        unfinished = games.unfinished(records, player, _GAMES_TO_RESUME) if player else []
        resumable = [
            rules for rules in classic_rule_sets() if player and games.in_hand(records, player, rules)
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
    return page(visit.request, "help/guide.html", rules=find_rules(rules))


@router.get("/faq")
def faq(visit: CurrentVisit) -> Response:
    return page(visit.request, "help/faq.html")


@router.get("/about")
def about(visit: CurrentVisit) -> Response:
    return page(visit.request, "help/about.html")


@router.get("/healthz")
def health(visit: CurrentVisit) -> dict[str, str]:
    with visit.site.database.reading() as records:
        players.find(records, token="")  # Any look-up that reads a real table will do.
    return {"status": "ok"}


@router.get("/favicon.ico")
def favicon(visit: CurrentVisit) -> Response:
    return redirect(visit.request, asset("art/logo.svg"))


@router.get("/robots.txt")
def robots() -> Response:
    """These lead to endless new deals."""
    return PlainTextResponse("User-agent: *\nDisallow: /new/\nDisallow: /endgames/\n")
