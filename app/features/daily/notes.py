"""Tells a player who opens a daily deal or puzzle that it is not today's."""

from math import ceil

from app.engine.reason import Reason
from app.features.daily import dates
from app.play import zones
from app.play.notes import Note
from app.play.saved_game import SavedGame
from app.play.visit import Visit


def on_opening(visit: Visit, game: SavedGame) -> Note | None:
    if game.purpose.kind not in ("daily", "puzzle"):
        return None
    day = dates.date_of(game)
    days_ago = (zones.today_of(visit) - day).days
    if not days_ago:
        return None
    if game.purpose.kind == "puzzle":
        return Note(Reason("another_days_puzzle", days_ago=days_ago), "plain")
    zone = game.home_zone(zones.zone_of(visit))
    is_closing = days_ago > 0 and game.begun_at is None
    left = dates.deadline(day, zone) - visit.now
    why = Reason(
        "another_days_deal",
        rules=game.deal.rules,
        days_ago=days_ago,
        in_time=dates.is_in_time(day, game.begun_at or visit.now, zone),
        minutes_left=ceil(left.total_seconds() / 60) if is_closing else None,
        is_over=game.outcome.is_over,
    )
    return Note(why, "plain")
