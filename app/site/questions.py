"""The two questions that any page may have to ask first: may it count as help, and may it end a pause?

A route raises `NotAgreed` or `Paused`, and `ask` puts the question in place of its page. A yes leads back.
"""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.features.coach import actions as coach
from app.platform.web.errors import error_response
from app.platform.web.rendering import is_htmx, page, redirect
from app.play import actions as games
from app.play import addresses
from app.play.aid import NotAgreed
from app.play.visit import CurrentVisit

router = APIRouter(prefix="/agree")

OwnPage = Annotated[str, Form(pattern="^/[a-z][!-~]*$")]  # Never another site's address.


def ask(request: Request, question: Exception) -> Response:
    if request.url.path.startswith("/api/"):
        return error_response(request, question)
    if request.method != "GET" or is_htmx(request):
        # The page at this address asks, so Back and Reload send no form again.
        return redirect(request, addresses.of_request(request))
    return page(request, "play/question.html", question=question, is_of_help=isinstance(question, NotAgreed))


@router.post("/help/{rules}/{deal}")
def agree_to_help(visit: CurrentVisit, rules: str, deal: str, then: OwnPage, cards: str = "") -> Response:
    coach.accept_help(visit, addresses.read_deal(rules, deal, cards), agreed=True)
    return redirect(visit.request, then)


@router.post("/resume/{rules}/{deal}")
def agree_to_resume(visit: CurrentVisit, rules: str, deal: str, then: OwnPage, cards: str = "") -> Response:
    games.end_pauses(visit, addresses.read_deal(rules, deal, cards))
    return redirect(visit.request, then)
