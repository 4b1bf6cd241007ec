"""A visitor's time zone. A program names it in a header; a browser, by static/site/zone.js, in a cookie.

A browser asks for its first page before it has the cookie. So reading the zone is noted on the visit, and
the page tells the script, which fetches the page again if the browser's own zone differs.
"""

from datetime import UTC, date, datetime, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones, reset_tzpath

from starlette.requests import Request

from app.engine.errors import Unreadable, quoted
from app.engine.sentence import Sentence
from app.play.visit import Visit

HEADER = "Time-Zone"
COOKIE = "idle_year_zone"

reset_tzpath([])  # Only the tzdata package: the system's files may be older, and differ between servers.


def zone_of(visit: Visit) -> tzinfo:
    visit.goes_by = "clock"
    return _named_zone(visit)


def today_of(visit: Visit) -> date:
    visit.goes_by = visit.goes_by or "date"
    return visit.now.astimezone(_named_zone(visit)).date()


def own_time(request: Request, moment: datetime) -> datetime:
    """For templates: that moment by the visitor's clock."""
    return moment.astimezone(zone_of(request.scope["visit"]))


def goes_by(request: Request) -> str:
    """What a page has used of the visitor's zone. Ask at its end, when all that it shows has been read."""
    visit = request.scope.get("visit")
    return visit.goes_by if visit and request.method == "GET" else ""


def _named_zone(visit: Visit) -> tzinfo:
    """The zone in the header, or else in the cookie. A bad header is refused, and a bad cookie means UTC."""
    if named := visit.request.headers.get(HEADER):
        if zone := _find(named):
            return zone
        raise Unreadable(
            Sentence(
                "%(text)s is not a time zone. Write %(header)s like America/Los_Angeles.",
                text=quoted(named),
                header=HEADER,
            )
        )
    return _find(visit.request.cookies.get(COOKIE, "")) or UTC


def _find(text: str) -> tzinfo | None:
    name = _names().get(text.strip().lower().replace(" ", "_"))
    return ZoneInfo(name) if name else None


@cache
def _names() -> dict[str, str]:
    """The zones by their names in lower case, so that a visitor's text never becomes a path."""
    return {name.lower(): name for name in available_timezones()}
