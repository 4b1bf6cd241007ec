"""Figures, as a player reads them."""

from datetime import date

from app.store.aid import Aid
from app.store.boards import DEEPEST_RANK


def aid_words(aid: Aid) -> str:
    return {Aid.NONE: "no help", Aid.UNDO: "with undo", Aid.SOLVER: "with the solver"}[aid]


def clock(milliseconds: int) -> str:
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    if hours >= 24:
        return f"{hours // 24}d {hours % 24}h"
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def day_words(day: date) -> str:
    return f"{day.day} {day:%b %Y}"


def ordinal(rank: int | None) -> str:
    if rank is None:
        return f"{DEEPEST_RANK:,}+"
    suffix = "th" if rank % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(rank % 10, "th")
    return f"{rank:,}{suffix}"
