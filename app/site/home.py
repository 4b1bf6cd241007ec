"""The home page, the page of friends and the help pages."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from app.games.rule_sets import classic_rule_sets, find_rules
from app.play import deadlines, history
from app.play.pages import page, parts
from app.play.visit import CurrentVisit

router = APIRouter()

_GAMES_TO_RESUME = 4


@router.get("/")
def home(visit: CurrentVisit) -> Response:
    deadlines.catch_up_player(visit)
    with visit.reading() as (records, player):
        unfinished = history.unfinished(records, player, _GAMES_TO_RESUME) if player else []
        resumable = [
            rules for rules in classic_rule_sets() if player and history.to_resume(records, player, rules)
        ]
    return page(
        visit,
        "site/home.html",
        unfinished=unfinished,
        resumable=resumable,
        news=parts(visit, "home news"),
        parts=parts(visit, "home"),
    )


@router.get("/friends")
def friends(visit: CurrentVisit) -> Response:
    return page(visit, "site/friends.html", parts=parts(visit, "friends"))


@router.get("/how-to-play/{rules}")
def how_to_play(visit: CurrentVisit, rules: str) -> Response:
    return page(visit, "site/guide.html", rules=find_rules(rules))


@router.get("/faq")
def faq(visit: CurrentVisit) -> Response:
    return page(visit, "site/faq.html")


@router.get("/about")
def about(visit: CurrentVisit) -> Response:
    return page(visit, "site/about.html")


@router.get("/robots.txt")
def robots() -> Response:
    """Keeps crawlers from the addresses that lead to endless new deals."""
    return PlainTextResponse("User-agent: *\nDisallow: /new/\nDisallow: /endgames/\n")
