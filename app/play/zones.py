"""A visitor's time zone. A program names it in a header; a browser, by static/site/zone.js, in a cookie."""

from datetime import UTC, date, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones, reset_tzpath

from app.engine.errors import Unreadable, quoted
from app.play.visit import Visit

HEADER = "Time-Zone"
COOKIE = "idle_year_zone"

reset_tzpath([])  # Only the tzdata package: the system's files may be older, and differ between servers.


def zone_of(visit: Visit) -> tzinfo:
    """The visitor's zone. An unknown name is refused in a header, but in a cookie it means UTC."""
    if named := visit.request.headers.get(HEADER):
        if zone := _find(named):
            return zone
        raise Unreadable(f"{quoted(named)} is not a time zone. Write {HEADER} like America/Los_Angeles.")
    return _find(visit.request.cookies.get(COOKIE, "")) or UTC


def today_of(visit: Visit) -> date:
    return visit.now.astimezone(zone_of(visit)).date()


def _find(text: str) -> tzinfo | None:
    name = _names().get(text.strip().lower().replace(" ", "_"))
    return ZoneInfo(name) if name else None


@cache
def _names() -> dict[str, str]:
    """The zones by their names in lower case, so that a visitor's text never becomes a path."""
    return {name.lower(): name for name in available_timezones()}
