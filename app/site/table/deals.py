"""Ways to reach a deal: resume, new, by number, or by typing the cards."""

from typing import Literal

from fastapi import APIRouter, Response

from app.engine.coaching.grades import Grade, listed_grade, offers_grades
from app.engine.deals import read_deal_number
from app.engine.errors import Unreadable
from app.engine.game import Deal
from app.engine.rule_set import RuleSet
from app.features.coach import grades
from app.games.rule_sets import find_rules
from app.platform.web.rendering import redirect
from app.play import actions as game_actions
from app.play import addresses
from app.play.history import has_won, to_resume
from app.play.pages import page
from app.play.visit import CurrentVisit, Visit

router = APIRouter()

_SHUFFLE_COOKIE = "idle_year_shuffle"  # Names the last "Any shuffle", so that Next deal gives another.


@router.get("/play/{rules}")
def resume(visit: CurrentVisit, rules: str) -> Response:
    rule_set = find_rules(rules)
    with visit.reading() as (records, player):
        game = to_resume(records, player, rule_set) if player else None
    return redirect(visit.request, addresses.of_game(game)) if game else new_deal(visit, rules)


@router.get("/new/{rules}")
def new_deal(
    visit: CurrentVisit,
    rules: str,
    shuffle: Literal["any"] | None = None,
    grade: Grade | None = None,
    after: int | None = None,
) -> Response:
    """`after` is the number of the last deal, and asks for another of its kind."""
    rule_set = find_rules(rules)
    grade = grade or listed_grade(rule_set, after)
    if after and visit.request.cookies.get(_SHUFFLE_COOKIE) == str(after):
        shuffle = "any"
    if not grade and not shuffle:
        with visit.reading() as (records, player):
            grade = None if player and has_won(records, player, rule_set) else "gentle"
    if grade and offers_grades(rule_set):
        return redirect(visit.request, addresses.of_deal(grades.new_deal(visit, rule_set, grade)))
    # With every card in view nearly any shuffle can be won. With some hidden, most cannot.
    deal = game_actions.new_deal(visit, rule_set, winnable=rule_set.hides_cards and shuffle is None)
    response = redirect(visit.request, addresses.of_deal(deal))
    if shuffle:
        response.set_cookie(_SHUFFLE_COOKIE, str(deal.number), path="/new", httponly=True)
    return response


@router.get("/choose")
def choose(
    visit: CurrentVisit, rules: str = "accordion", deal: str | None = None, cards: str | None = None
) -> Response:
    rule_set = find_rules(rules)
    try:
        if deal is not None:
            return redirect(visit.request, addresses.of_deal(Deal.numbered(rule_set, read_deal_number(deal))))
        if cards is not None:
            return redirect(visit.request, addresses.of_deal(Deal.typed(rule_set, cards)))
    except Unreadable as refusal:
        return choice_page(visit, rule_set, refusal, deal, cards)
    return choice_page(visit, rule_set)


def choice_page(
    visit: Visit,
    rules: RuleSet,
    refusal: Unreadable | None = None,
    deal: str | None = None,
    cards: str | None = None,
) -> Response:
    """The forms, holding whatever was typed so that it can be mended."""
    status = 422 if refusal else 200
    return page(visit, "site/choose.html", status, rules=rules, refusal=refusal, deal=deal, cards=cards)
