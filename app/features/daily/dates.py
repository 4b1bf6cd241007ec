"""When a daily deal comes out, and its deadline. Each player has their own midnight."""

from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from app.engine.game import Game

DAY = timedelta(days=1)
WEEK = timedelta(weeks=1)
GRACE = timedelta(hours=1)  # How long after midnight the day's deal may still be begun.

_FIRST_ZONE = timezone(timedelta(hours=14))
_LAST_ZONE = timezone(timedelta(hours=-12))


def date_of(game: Game) -> date:
    """Of a daily deal or a puzzle."""
    return date.fromisoformat(game.purpose.subject)


def day_of(game: Game) -> date | None:
    """The day whose deal it is, if it is a daily."""
    return date_of(game) if game.purpose.kind == "daily" else None


def newest_day(now: datetime) -> date:
    """The latest date that has begun anywhere."""
    return now.astimezone(_FIRST_ZONE).date()


def oldest_day(now: datetime) -> date:
    """The earliest date for which a first move is still in time anywhere."""
    return (now - GRACE - timedelta.resolution).astimezone(_LAST_ZONE).date()


def current_days(now: datetime) -> list[date]:
    """Those for which a first move is in time somewhere."""
    oldest = oldest_day(now)
    return [oldest + DAY * later for later in range((newest_day(now) - oldest).days + 1)]


def end_of(day: date, zone: tzinfo) -> datetime:
    return datetime.combine(day + DAY, time(), zone).astimezone(UTC)


def deadline(day: date, zone: tzinfo) -> datetime:
    """The last moment for a first move, if the game is to count for that day."""
    return end_of(day, zone) + GRACE


def is_in_time(day: date, begun_at: datetime, zone: tzinfo) -> bool:
    return day <= newest_day(begun_at) and begun_at <= deadline(day, zone)


def monday_of(day: date) -> date:
    return day - DAY * day.weekday()
