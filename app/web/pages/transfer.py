"""Carries a player to another device.

The link's secret follows its "#". Browsers never send that part, so no server or proxy can log it.
"""

from datetime import timedelta
from typing import Annotated

import segno
from fastapi import APIRouter, Form, Response
from markupsafe import Markup

from app.store import transfers
from app.web.actions import account
from app.web.rendering import page, redirect
from app.web.visit import CurrentVisit

router = APIRouter()


@router.post("/me/transfer")
def make_link(visit: CurrentVisit) -> Response:
    link = f"{visit.request.base_url}transfer#{account.issue_transfer(visit)}"
    code = segno.make(link).svg_inline(omitsize=True, light="#fff")
    minutes = transfers.LIFETIME // timedelta(minutes=1)
    return page(visit.request, "transfer_link.html", link=link, code=Markup(code), minutes=minutes)


@router.get("/transfer")
def open_link(visit: CurrentVisit) -> Response:
    return page(visit.request, "transfer_open.html")


@router.post("/transfer")
def use_link(
    visit: CurrentVisit, link: Annotated[str, Form()] = "", agreed: Annotated[bool, Form()] = False
) -> Response:
    token = link.rpartition("#")[2].strip()
    if agreed:
        account.redeem_transfer(visit, token)
        return redirect(visit.request, "/me?done=transfer")
    with visit.reading() as (records, here):
        owner = transfers.owner(records, token, visit.now)
    return page(visit.request, "transfer_ask.html", owner=owner, here=here, token=token)
