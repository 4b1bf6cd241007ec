"""What the daily deals show on shared pages."""

from app.features.daily import puzzle, results
from app.features.daily.actions import own_days
from app.features.daily.dates import day_of
from app.games.accordion.puzzle import PILES
from app.play import history, zones
from app.play.feature import Part
from app.play.finishes import Finish
from app.play.visit import Visit


def _today(visit: Visit) -> dict[str, object]:
    return {"days": own_days(visit)}


def _puzzle(visit: Visit) -> dict[str, object]:
    with visit.reading() as (records, player):
        solved = history.subjects_won(records, player, puzzle.RULES, "puzzle")
    return {"is_solved": zones.today_of(visit).isoformat() in solved, "piles": PILES}


def _streaks(visit: Visit) -> dict[str, object] | None:
    days = [own for own in own_days(visit) if own.longest_streak]
    return {"days": days} if days else None


def _place(visit: Visit, finish: Finish) -> dict[str, object] | None:
    day = day_of(finish.game)
    return {"daily": results.of_day(visit, finish.rules, day), "finish": finish} if day else None


PARTS = [
    Part("home", "daily/today.html", _today, order=20),
    Part("my page", "daily/streaks.html", _streaks),
    Part("puzzles", "daily/puzzle.html", _puzzle, order=10),
    Part("result", "daily/place.html", _place),
]
