"""Draws a page for a visitor, with its stamp, any waiting notice, and the features' parts."""

import re
from contextlib import suppress
from operator import attrgetter

from markupsafe import Markup
from starlette.responses import HTMLResponse, Response

from app.platform.database.connection import Outage
from app.platform.web import notices
from app.platform.web.rendering import is_htmx, render
from app.play.feature import ADOPTED, SharedPage
from app.play.players import stamps
from app.play.visit import Visit

_FORM_THAT_POSTS = re.compile(r'<form\b[^>]* method="post"(?:[^>"]|"[^"]*")*>')


def page(visit: Visit, template: str, status: int = 200, **values: object) -> Response:
    if is_htmx(visit.request):  # It takes only a part of the page.
        return fragment(visit, template, status, **values)
    stamp, html_attributes, on_every_page = stamps.of_player(visit.token), [], []
    with suppress(Outage):  # A page that needs nothing else from the database still shows.
        stamp = visit.stamp
        html_attributes, on_every_page = parts(visit, "html attributes"), parts(visit, "every page")
    notice = notices.waiting(visit.request)
    frame = {"html_attributes": html_attributes, "on_every_page": on_every_page, "notice": notice}
    return notices.spend(
        visit.request, HTMLResponse(_stamped(visit, stamp, template, values | frame), status)
    )


def fragment(visit: Visit, template: str, status: int = 200, **values: object) -> Response:
    """A piece of a page that is already open, and so has that page's stamp."""
    return HTMLResponse(_stamped(visit, visit.drawn_for, template, values | {"notice": ""}), status)


def parts(visit: Visit, shared_page: SharedPage, *subject: object) -> list[Markup]:
    """What the features have to show on that page."""
    brought = [part for feature in ADOPTED for part in feature.parts if part.page == shared_page]
    return [
        Markup(render(visit.request, part.template, **values))
        for part in sorted(brought, key=attrgetter("order"))
        if (values := part.read(visit, *subject)) is not None
    ]


def _stamped(visit: Visit, stamp: str, template: str, values: dict[str, object]) -> str:
    """Renders the template, and gives the stamp to each form that posts."""
    field = f'<input type="hidden" name="{stamps.FIELD}" value="{stamp}">'
    html = render(visit.request, template, stamp=stamp, **values)
    return _FORM_THAT_POSTS.sub(lambda form: form[0] + field, html)
