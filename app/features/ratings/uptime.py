"""When the site was up, so that an outage costs nobody their rating.

While any rated game is under way, each server notes every few seconds that it can write to the database.
"""

from collections.abc import Callable
from datetime import datetime, timedelta

from sqlmodel import col, delete, select

from app.features.ratings.rows import KIND, UptimeRow
from app.platform.database.connection import Records, upsert
from app.play.rows import IS_SEALED, GameRow
from app.play.running_site import Site

INTERVAL = timedelta(seconds=5)
_LONGEST_FAIR_OUTAGE = timedelta(minutes=1)
_KEPT_FOR = timedelta(days=30)


def note(site: Site, _should_stop: Callable[[], bool]) -> None:
    with site.database.reading() as records:
        if not records.exec(select(GameRow.id).where(IS_SEALED, GameRow.purpose == KIND).limit(1)).first():
            return
    with site.database.writing() as records:
        now = site.clock()
        latest = records.exec(select(UptimeRow).order_by(col(UptimeRow.until).desc()).limit(1)).first()
        if latest and now - latest.until < 2 * INTERVAL:
            latest.until = max(now, latest.until)
        else:
            records.exec(
                upsert(records.dialect, UptimeRow).values(since=now, until=now).on_conflict_do_nothing()
            )
            records.exec(delete(UptimeRow).where(col(UptimeRow.until) < now - _KEPT_FOR))


def was_down(records: Records, start: datetime, end: datetime) -> bool:
    """Whether the site is known to have been down for more of that time than is fair."""
    if not records.exec(select(UptimeRow).limit(1)).first():
        return False
    spans = select(UptimeRow).where(UptimeRow.until >= start, UptimeRow.since <= end)
    down, reached = timedelta(), start
    for span in records.exec(spans.order_by(col(UptimeRow.since))):
        down += max(timedelta(), span.since - reached - INTERVAL)
        reached = max(reached, span.until)
    return down + max(timedelta(), end - reached - INTERVAL) > _LONGEST_FAIR_OUTAGE
