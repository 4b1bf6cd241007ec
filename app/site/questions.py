"""Asks a `consent.Question` in place of the page that raised it. A yes leads back to that page."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.platform.web.rendering import is_htmx, redirect
from app.play import addresses, consent
from app.play.pages import page
from app.play.visit import CurrentVisit

router = APIRouter()

OwnPage = Annotated[str, Form(pattern="^/[a-z][!-~]*$")]  # Never another site's address.


def ask(request: Request, question: Exception) -> Response:
    if request.method != "GET" or is_htmx(request):
        # The page at this address asks, so Back and Reload send no form again.
        return redirect(request, addresses.of_request(request))
    return page(request.scope["visit"], "play/question.html", question=question)


@router.post("/agree/help/{rules}/{deal}")
def agree(visit: CurrentVisit, rules: str, deal: str, then: OwnPage, cards: str = "") -> Response:
    consent.record(visit, addresses.read_deal(rules, deal, cards))
    return redirect(visit.request, then)
